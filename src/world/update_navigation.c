// The step's pass over the flow fields: tells the navigator the goals, the classes of body, the box targets, where the
// crowd is dense and where agents need routes.
#include "base/error.h"
#include "gameplay/spawning/directors.h"
#include "nav/navigator.h"
#include "world/world.h"
#include "world/world_navigation.h"

// A body at its full speed counts for this fraction of its area, since a crowd that flows is no hindrance.
#define FLOWING_AREA_FRACTION 0.35f
// A crowd gathers within this many times the least radius that would hold it.
#define GATHERING_REACH 1.5f
// Each agent asks for its route once in this many seconds. In a crowd so large that more than MAX_REQUESTS would ask in
// a step, it asks less often, down to once in the second interval.
#define REQUEST_INTERVAL 0.25f
#define MAX_REQUEST_INTERVAL 4.0f
enum { MAX_REQUESTS = 256 };
// An agent asks about the other targets too in one of this many of its requests.
enum { RIVAL_REQUEST_INTERVAL = 4 };

// Whether a body is gathering at its destination. Such bodies are not congestion: they block nobody's way there, and
// routes round them would only pull the crowd out of shape.
static bool is_gathering(const crowd *crowd, const body *body)
{
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal->destination) return false;
    // A formation would be routed round itself.
    const order *followed = agent_order(&crowd->targets, body);
    return (body->status & STATUS_SETTLED) || (followed && followed->formation) ||
           vec2_length(world_pos_delta(goal_nearest_point(&crowd->targets, goal, body_place(body)), body_place(body))) <
               goal->radius + GATHERING_REACH * sqrtf(goal->crowd_area);
}

// Measures the congestion when that is due. Returns false when out of memory.
static bool measure_congestion(throng_world *world, const crowd_step *step)
{
    const throng_navigation_settings *settings = &world->settings.navigation;
    congestion *measured = &world->navigator->rules.congestion;
    const surface *ground = thg_navigator_surface(world->navigator);
    float extra_cost = measured->extra_cost;
    bool configured = thg_congestion_configure(measured, &world->heap, ground, settings);
    if (measured->extra_cost != extra_cost) thg_navigator_invalidate_congestion(world->navigator);
    uint64_t interval = (uint64_t)max_float(settings->congestion_interval / world->settings.timestep + 0.5f, 1);
    if (!measured->densities || step->number % interval) return configured;
    const crowd *crowd = &world->crowd;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
        float speed_fraction =
            min_float(vec2_length(body->velocity) / max_float(def->movement.max_speed.max, 1e-3f), 1);
        if (!def->flying && !is_gathering(crowd, body))
            thg_congestion_add_body(measured, ground, body_place(body),
                                    PI * def->radius * def->radius *
                                        (1 - (1 - FLOWING_AREA_FRACTION) * speed_fraction));
    }
    if (thg_congestion_finish_measurement(measured, ground) && settings->congestion_reroute)
        thg_navigator_invalidate_congestion(world->navigator);
    return true;
}

static goal_request goal_request_for(const targets *targets, int32_t slot)
{
    const goal *goal = goal_in_slot(targets, slot);
    return (goal_request){(uint64_t)goal->id.generation << 32 | goal->id.index,
                          goal->position,
                          goal->part_count ? targets->parts.items + goal->first_part : NULL,
                          goal->part_count,
                          slot >= FIRST_ORDER_SLOT || !goal_is_open_to_all(goal),
                          goal->destination ? max_float(goal->radius, MIN_DESTINATION_RADIUS) : 0};
}

// The obstacle that the target at an index makes, if it is a solid box.
static route_obstacle obstacle_of_target(int32_t index, const void *context)
{
    const targets *targets = context;
    const target *each = &targets->items[index];
    const throng_target_def *def = &each->def;
    if (!id_pool_in_use(&targets->ids, (uint32_t)index) || !def->enabled || def->destination ||
        (def->half_width == 0 && def->half_depth == 0))
        return (route_obstacle){0};
    return (route_obstacle){outline_of_target(def, (uint32_t)index), def->height, each->slot};
}

// Tells the navigator the goals, the classes of body and the obstacles.
static throng_status update_goals(throng_world *world, throng_error *error)
{
    const targets *targets = &world->crowd.targets;
    const archetypes *kinds = &world->crowd.archetypes;
    if (!LIST_RESERVE(&world->goal_requests, &world->heap, FIRST_ORDER_SLOT + targets->orders.ids.used))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the goals of the fields");
    goal_request *goals = world->goal_requests.items;
    body_class bodies[THRONG_MAX_ARCHETYPES];
    bool will_spawn[THRONG_MAX_ARCHETYPES] = {false}, needs_whole_fields[THRONG_MAX_ARCHETYPES];
    route_inputs inputs = {
        .goals = goals,
        .goal_count =
            slot_map_count(&targets->orders) ? FIRST_ORDER_SLOT + targets->orders.ids.used : targets->goal_count,
        .bodies = bodies,
        .footprints = world->modifiers.applied,
        .footprint_count = world->modifiers.ids.used,
        .links = &world->gameplay.links,
        .needs_whole_fields = needs_whole_fields,
        .simd = world->simd,
        .obstacle_at = obstacle_of_target,
        .obstacle_context = targets,
        .obstacle_count = world->settings.target_blocking.enabled ? targets->ids.used : 0,
    };
    for (int32_t slot = 0; slot < inputs.goal_count; slot++) goals[slot] = goal_request_for(targets, slot);
    // Spawn points are tested against the fields, in places where no agent is yet.
    FOR_EACH_INDEX(index, &world->gameplay.directors) {
        const target *sent_to = director_target(ITEM_AT(const director, &world->gameplay.directors, index), targets);
        if (sent_to && sent_to->slot >= 0) goals[sent_to->slot].on_demand = false;
    }
    thg_flag_director_archetypes(&world->gameplay.directors, will_spawn);
    for (int32_t i = 0; i < kinds->count; i++) {
        const throng_archetype_def *declared = &kinds->items[kinds->items[i].variant.base].def,
                                   *def = &kinds->items[i].def;
        if ((!kinds->items[i].population && !will_spawn[i]) || !follows_routes(declared)) continue;
        needs_whole_fields[inputs.body_count] = will_spawn[i] || world->settings.recycler.enabled;
        bodies[inputs.body_count++] = (body_class){def->radius, declared->layer, def->height};
    }
    return thg_navigator_update_goals(world->navigator, &world->settings.navigation, &inputs, error);
}

// Some of the agents that ask for their routes in a step.
typedef struct request_batch {
    int32_t count;
    const body *bodies[MAX_LOCATED_BODIES];
    located_body located[MAX_LOCATED_BODIES];
} request_batch;

// Asks for an agent's route to its target, and to each other target that it might find nearer. Returns false when out
// of memory.
static bool request_routes_of_agent(throng_world *world, const body *body, const located_body *located,
                                    bool asks_about_rivals)
{
    const crowd *crowd = &world->crowd;
    const targets *targets = &crowd->targets;
    int32_t own = status_goal_slot(body->status);
    float metres = thg_navigator_request_located_route(world->navigator, own, located, INFINITY);
    if (!asks_about_rivals || targets->goal_count == 1 || !goal_is_live(&targets->goals[own]) ||
        targets_find(targets, crowd->agents.target_overrides[body->index]))
        return metres >= 0;
    uint32_t target_mask = crowd->archetypes.items[body_archetype(body)].def.target_mask;
    for (int32_t slot = 0; metres >= 0 && slot < targets->goal_count; slot++) {
        const goal *rival = &targets->goals[slot];
        if (slot == own || !(rival->layer_bit & target_mask)) continue;
        float within = min_float(metres, THRONG_MAX_COORDINATE) * rival->priority / targets->goals[own].priority;
        if (vec2_length(world_pos_delta(located->at, goal_nearest_point(targets, rival, located->at))) < within &&
            thg_navigator_request_located_route(world->navigator, slot, located, within) < 0)
            return false;
    }
    return metres >= 0;
}

// Makes the requests of a batch, in the agents' `round`-th turn to ask. Returns false when out of memory.
static bool request_routes_of_batch(throng_world *world, request_batch *batch, uint64_t round)
{
    thg_navigator_locate_bodies(world->navigator, batch->located, batch->count);
    for (int32_t i = 0; i < batch->count; i++)
        thg_navigator_prefetch_route(world->navigator, status_goal_slot(batch->bodies[i]->status), &batch->located[i],
                                     true);
    bool has_memory = true;
    for (int32_t i = 0; i < batch->count; i++)
        has_memory &= request_routes_of_agent(world, batch->bodies[i], &batch->located[i],
                                              (round + batch->bodies[i]->index) % RIVAL_REQUEST_INTERVAL == 0);
    return has_memory;
}

// Asks for the routes of this step's share of the agents. Those are evenly spread over the crowd, so that one step's
// requests show how far the whole of it reaches. Returns false when out of memory.
static bool request_routes(throng_world *world, const crowd_step *step)
{
    const agents *agents = &world->crowd.agents;
    if (!world->crowd.targets.goal_count || !thg_navigator_wants_requests(world->navigator)) return true;
    float timestep = world->settings.timestep;
    int32_t stride = clamp_int(agents->count / MAX_REQUESTS, (int32_t)(REQUEST_INTERVAL / timestep) + 1,
                               (int32_t)(MAX_REQUEST_INTERVAL / timestep) + 1);
    bool has_memory = true;
    for (int32_t slot = (int32_t)(step->number % (uint64_t)stride); slot < agents->count;) {
        request_batch batch;
        for (batch.count = 0; batch.count < MAX_LOCATED_BODIES && slot < agents->count; slot += stride) {
            PREFETCH(&agents->now.bodies[min_int(slot + MAX_LOCATED_BODIES * stride, agents->count - 1)]);
            const body *body = &agents->now.bodies[slot];
            const throng_archetype_def *def = &world->crowd.archetypes.items[body_archetype(body)].def;
            int32_t own = status_goal_slot(body->status);
            // The followers of orders ask in the pass over the orders.
            if (own < 0 || own >= FIRST_ORDER_SLOT || def->behaviour.ignore_routes) continue;
            batch.bodies[batch.count] = body;
            batch.located[batch.count++] =
                (located_body){{def->radius, def->layer, def->height}, .at = body_place(body)};
        }
        has_memory &= request_routes_of_batch(world, &batch, step->number / (uint64_t)stride);
    }
    return has_memory;
}

bool thg_world_update_flow_fields(throng_world *world, const crowd_step *step)
{
    if (!world->navigator) return true;
    throng_error cause = {THRONG_ERROR_MEMORY, "out of memory for the congestion, or for a field"};
    bool has_memory = measure_congestion(world, step);
    if (update_goals(world, &cause) == THRONG_OK) {
        has_memory &= request_routes(world, step);
        if (thg_navigator_build(world->navigator, &world->settings.navigation, &world->scheduler, &cause) ==
                THRONG_OK &&
            has_memory)
            return true;
    }
    thg_error_write(&world->error, THRONG_PARTIAL, "the step ran without newer flow fields: %s", cause.message);
    return false;
}
