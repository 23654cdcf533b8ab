// The step's pass over the flow fields: tells the navigator the goals, the classes of body and where the crowd is
// dense.
#include "base/error.h"
#include "gameplay/spawning/directors.h"
#include "nav/navigator.h"
#include "world/world.h"
#include "world/world_navigation.h"

// A body at its full speed counts for this fraction of its area, since a crowd that flows is no hindrance.
#define FLOWING_AREA_FRACTION 0.35f
// A crowd gathers within this many times the least radius that would hold it.
#define GATHERING_REACH 1.5f

// Whether a body is gathering at its destination. Such bodies are not congestion: they block nobody's way there, and
// routes round them would only pull the crowd out of shape.
static bool is_gathering(const crowd *crowd, const body *body)
{
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal->destination) return false;
    return (body->status & STATUS_SETTLED) ||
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
    return (goal_request){(uint64_t)goal->id.generation << 32 | goal->id.index, goal->position,
                          goal->part_count ? targets->parts.items + goal->first_part : NULL, goal->part_count,
                          slot >= FIRST_ORDER_SLOT};
}

bool thg_world_update_flow_fields(throng_world *world, const crowd_step *step)
{
    if (!world->navigator) return true;
    const targets *targets = &world->crowd.targets;
    const archetypes *kinds = &world->crowd.archetypes;
    goal_request goals[FIRST_ORDER_SLOT + THRONG_MAX_ORDERS];
    body_class bodies[THRONG_MAX_ARCHETYPES];
    route_inputs inputs = {goals,
                           slot_map_count(&targets->orders) ? FIRST_ORDER_SLOT + targets->orders.ids.used
                                                            : targets->goal_count,
                           bodies,
                           0,
                           world->modifiers.applied,
                           world->modifiers.ids.used,
                           &world->gameplay.links};
    for (int32_t slot = 0; slot < inputs.goal_count; slot++) goals[slot] = goal_request_for(targets, slot);
    bool will_spawn[THRONG_MAX_ARCHETYPES] = {false};
    thg_flag_director_archetypes(&world->gameplay.directors, will_spawn);
    for (int32_t i = 0; i < kinds->count; i++) {
        const throng_archetype_def *declared = &kinds->items[kinds->items[i].variant.base].def;
        if ((kinds->items[i].population || will_spawn[i]) && follows_routes(declared))
            bodies[inputs.body_count++] = (body_class){kinds->items[i].def.radius, declared->layer};
    }
    throng_error cause = {THRONG_ERROR_MEMORY, "out of memory for the congestion"};
    bool congestion_measured = measure_congestion(world, step);
    if (thg_navigator_update(world->navigator, &world->settings.navigation, &inputs, &world->scheduler, &cause) ==
            THRONG_OK &&
        congestion_measured)
        return true;
    thg_error_write(&world->error, THRONG_PARTIAL, "the step ran without newer flow fields: %s", cause.message);
    return false;
}
