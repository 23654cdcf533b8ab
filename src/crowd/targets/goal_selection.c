// Which goal each agent goes for, and which agents restart when their goal changes.
#include "crowd/crowd.h"
#include "crowd/grid/proximity_query.h"

// The distance added for a target with no route, so that it loses to any that has one.
#define NO_ROUTE_METRES 1e6f
#define INFINITE_COST 1e30f
// Metres beyond the crowd at a destination within which bystanders are looked for, and the farthest from its centre.
// Agents push on through any that stand farther out.
#define BYSTANDER_MARGIN 0.4f
#define MAX_BYSTANDER_RADIUS 40.0f
// Among more goals than this, an agent looks up too few of its routes for a prefetch of them all to pay.
enum { MAX_PREFETCHED_GOALS = 8 };
enum { SELECTION_GRAIN = 256, RESTART_GRAIN = 8192, SETTLED_SAMPLES = 4096, AREA_ESTIMATE_STEPS = 8 };

// Whether agents compare their goals along routes, for which they must be located on the surface.
static bool compares_routes(const crowd *crowd, const crowd_step *step)
{
    return crowd->targets.goal_count > 1 && step->navigator && step->settings->navigation.enabled;
}

// Locates up to MAX_LOCATED_BODIES agents, from a slot on.
static void locate_agents(const crowd *crowd, const crowd_step *step, int32_t first, int32_t count,
                          located_body *located)
{
    for (int32_t i = 0; i < count; i++) {
        const body *body = &crowd->agents.now.bodies[first + i];
        const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
        located[i] = (located_body){{def->radius, def->layer, def->height}, .at = body_place(body)};
    }
    thg_navigator_locate_bodies(step->navigator, located, count);
}

// The metres to a goal along its flow field, which are never fewer than the `straight` distance. `located` is null for
// an agent that does not compare routes.
static float route_distance(const crowd_step *step, const located_body *located, int32_t goal_slot, float straight)
{
    if (!located) return straight;
    float length = thg_navigator_route_length(step->navigator, goal_slot, located);
    return length == INFINITY ? NO_ROUTE_METRES + straight : max_float(length, straight);
}

// The goal slot of the target with the least route distance over priority, or -1. The `present` one is favoured by the
// hysteresis.
static int32_t best_target(const targets *targets, const crowd_step *step, const body *body,
                           const throng_archetype_def *def, const located_body *located, int32_t present)
{
    int32_t best = -1;
    float least_cost = INFINITE_COST;
    // The present target comes first. It is mostly the best, so few of the others then need their routes looked up.
    int32_t first = present >= 0 && present < targets->goal_count ? present : 0;
    for (int32_t i = 0; i < targets->goal_count; i++) {
        int32_t slot = i ? i - (i <= first) : first;
        const goal *goal = &targets->goals[slot];
        if (!(goal->layer_bit & def->target_mask) || (def->behaviour.stance.hold_ground && !goal->destination))
            continue;
        if (targets->goal_count == 1) return slot;
        float priority = goal->priority * (slot == present ? 1 + step->settings->targeting.hysteresis : 1);
        float straight =
            vec2_length(world_pos_delta(body_place(body), goal_nearest_point(targets, goal, body_place(body))));
        if (straight / priority >= least_cost) continue;
        float cost = route_distance(step, def->behaviour.ignore_routes ? NULL : located, slot, straight) / priority;
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = slot;
    }
    return best;
}

// Whether an agent keeps the prey that it is aware of, in place of better prey that it does not see.
static bool keeps_known_prey(const crowd *crowd, const crowd_step *step, const body *body, int32_t present,
                             int32_t best)
{
    if (present < 0 || present >= FIRST_ORDER_SLOT || best < 0 || best == present) return false;
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    const goal *goals = crowd->targets.goals;
    return (goals[present].layer_bit & def->target_mask) && !goals[present].destination && !goals[best].destination &&
           steering_awareness(&crowd->agents.now.steering_states[body - crowd->agents.now.bodies]) > 0 &&
           !thg_crowd_sees_goal(crowd, step, body, best);
}

// The goal slot that an agent should have, or -1. An override comes first, then an order, then the best target. A noise
// that does not distract gives way to a target in sight.
static int32_t best_goal(const crowd *crowd, const crowd_step *step, const body *body, const located_body *located,
                         int32_t present)
{
    if (!can_travel(&crowd->archetypes, body) || (body->status & STATUS_HOLDING)) return -1;
    const targets *targets = &crowd->targets;
    const target *override = targets_find(targets, crowd->agents.target_overrides[body->index]);
    if (override) return override->slot;
    const order *followed = order_in_slot(targets, present);
    if (followed && (!followed->is_noise || followed->distracts)) return present;
    int32_t best =
        best_target(targets, step, body, &crowd->archetypes.items[body_archetype(body)].def, located, present);
    if (keeps_known_prey(crowd, step, body, present, best)) return present;
    return followed && !thg_crowd_sees_goal(crowd, step, body, best) ? present : best;
}

void thg_crowd_set_goal(crowd *crowd, int32_t slot, int32_t goal_slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    body->status &= ~(uint32_t)(STATUS_GOAL | STATUS_SEES_TARGET);
    body->status |= (uint32_t)(status_slot_of_goal(goal_slot) + 1) << STATUS_GOAL_SHIFT;
    steering->flags &= ~(uint32_t)(STEERING_HAS_TURN | STEERING_OFF_ROUTE | STEERING_DETOURING);
    steering->flags |= STEERING_TARGET_HIDDEN;
    crowd->agents.perceptions[body->index] = (perception){0};
    crowd->agents.target_last_seen[body->index] = (ground_point){NOWHERE, NOWHERE};
    agent_restart_travel(body, steering);
}

static void select_goal(crowd *crowd, const crowd_step *step, int32_t slot, const located_body *located)
{
    const body *body = &crowd->agents.now.bodies[slot];
    int32_t present = agent_goal_slot(&crowd->targets, body);
    // The agent's goal slot may have passed to another target.
    bool replaced = present >= 0 && (goal_in_slot(&crowd->targets, present)->changes & GOAL_NEW);
    int32_t best = best_goal(crowd, step, body, located, replaced ? -1 : present);
    if (best != present || replaced) thg_crowd_set_goal(crowd, slot, best);
}

static void select_goals(crowd *crowd, const crowd_step *step, slot_range slots)
{
    bool locates = compares_routes(crowd, step);
    int32_t prefetched_goals =
        locates && crowd->targets.goal_count <= MAX_PREFETCHED_GOALS ? crowd->targets.goal_count : 0;
    for (int32_t first = slots.begin; first < slots.end; first += MAX_LOCATED_BODIES) {
        int32_t count = min_int(slots.end - first, MAX_LOCATED_BODIES);
        located_body located[MAX_LOCATED_BODIES];
        if (locates) locate_agents(crowd, step, first, count, located);
        for (int32_t goal_slot = 0; goal_slot < prefetched_goals; goal_slot++)
            for (int32_t i = 0; i < count; i++)
                thg_navigator_prefetch_route(step->navigator, goal_slot, &located[i], false);
        for (int32_t i = 0; i < count; i++) select_goal(crowd, step, first + i, locates ? &located[i] : NULL);
    }
}

void thg_crowd_select_goal(crowd *crowd, const crowd_step *step, int32_t slot)
{
    select_goals(crowd, step, (slot_range){slot, slot + 1});
}

// Restarts the sleeping, settled and arrived agents whose goals have moved or have new routes.
static void restart_on_goal_change(crowd *crowd, const crowd_step *step, slot_range slots)
{
    uint32_t waking = GOAL_REROUTED | (step->settings->dormancy.wake_on_target_move ? GOAL_MOVED : 0);
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        body *body = &crowd->agents.now.bodies[slot];
        if (!(body->status & STATUS_GOAL)) continue;
        const goal *goal = goal_of(&crowd->targets, body);
        if (!(body->status & (STATUS_ASLEEP | STATUS_SETTLED)) && !goal->destination) continue;
        steering_state *steering = &crowd->agents.now.steering_states[slot];
        uint32_t restarting = body->status & STATUS_ASLEEP ? waking : 0;
        if (body->status & STATUS_SETTLED) restarting = GOAL_MOVED | GOAL_REROUTED;
        // An agent that has reached its destination ignores new routes.
        if (goal->destination && steering_field(steering, STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_ARRIVED)
            restarting = GOAL_MOVED;
        if (goal->changes & restarting) agent_restart_travel(body, steering);
    }
}

// Estimates, from an even sample, how large a crowd goes for each target, and how much of it has settled.
static void estimate_crowd_areas(crowd *crowd)
{
    targets *targets = &crowd->targets;
    for (int32_t slot = 0; slot < targets->goal_count; slot++)
        targets->goals[slot].crowd_area = targets->goals[slot].settled_area = 0;
    int32_t stride = crowd->agents.count / SETTLED_SAMPLES + 1;
    for (int32_t slot = 0; slot < crowd->agents.count; slot += stride) {
        const body *body = &crowd->agents.now.bodies[slot];
        if (!(body->status & STATUS_GOAL) || status_goal_slot(body->status) >= FIRST_ORDER_SLOT) continue;
        float radius = crowd->archetypes.shapes[body_archetype(body)].radius;
        goal *goal = &targets->goals[status_goal_slot(body->status)];
        float area = radius * radius * (float)stride / (float)max_int(goal->part_count, 1);
        goal->crowd_area += area;
        if (body->status & STATUS_SETTLED) goal->settled_area += area;
    }
}

// A query that sums the agents who stand, or are about to, round a destination that is not theirs.
typedef struct bystander_query {
    proximity_query query;
    const crowd *crowd;
    int32_t goal_slot;
    float gathering_radius; // Those whose destination is within this many metres are joining the same crowd.
    // Squared radii in square millimetres, since a sum of floats would depend on their order.
    uint64_t area, own_walking_area;
} bystander_query;

static void add_bystander(proximity_query *query, int32_t slot)
{
    bystander_query *self = (bystander_query *)query;
    const body *body = &self->crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(self->crowd, slot);
    const goal *its_goal = goal_of(&self->crowd->targets, body);
    bool stands = status_is_standing(body->status);
    bool will_stand = its_goal && its_goal->destination &&
                      vec2_length(world_pos_delta(query->from, its_goal->position)) < self->gathering_radius;
    if (fabsf(body->y - query->from.y) >= shape->height) return;
    uint64_t area = (uint64_t)(shape->radius * shape->radius * 1e6f);
    if (agent_goal_slot(&self->crowd->targets, body) == self->goal_slot)
        self->own_walking_area += stands ? 0 : area;
    else if (stands || will_stand)
        self->area += area;
}

// Measures the bystanders at a destination that agents are still heading for. It looks a little beyond the disc that
// the last measure would fill, so the disc grows for as long as the crowd round it is dense.
static void measure_bystanders(const crowd *crowd, const crowd_step *step, goal *goal, int32_t slot)
{
    if (!goal->destination || (step->number + (uint64_t)slot) % AREA_ESTIMATE_STEPS) return;
    if (goal->settled_area >= goal->crowd_area || sqrtf(goal->settled_area / SETTLED_DENSITY) > MAX_BYSTANDER_RADIUS)
        return;
    float radius = min_float(gathered_radius(goal) + BYSTANDER_MARGIN, MAX_BYSTANDER_RADIUS);
    bystander_query self = {{goal->position, {0, 0}, radius, UINT32_MAX, add_bystander}, crowd, slot,
                            radius + sqrtf(goal->crowd_area / SETTLED_DENSITY),          0,     0};
    thg_crowd_query_proximity(crowd, &self.query);
    // Where crowds merge, the goal's own agents that have yet to settle are part of the press too.
    goal->bystander_area = ((float)self.area + min_float((float)self.own_walking_area, 2 * (float)self.area)) * 1e-6f;
}

// Flags a goal whose flow field has changed, and returns all its GOAL_ bits.
static uint32_t flag_route_change(goal *goal, const crowd_step *step, int32_t slot)
{
    if (!goal_is_live(goal)) return 0;
    uint32_t version = step->navigator ? thg_navigator_route_version(step->navigator, slot) : 0;
    if (version != goal->route_version) goal->changes |= GOAL_REROUTED;
    goal->route_version = version;
    return goal->changes;
}

void thg_crowd_update_goals(crowd *crowd, const crowd_step *step)
{
    targets *targets = &crowd->targets;
    uint32_t changes = 0;
    bool has_noise = false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++)
        changes |= flag_route_change(&targets->goals[slot], step, slot);
    FOR_EACH_INDEX(index, &targets->orders) {
        order *order = order_at(targets, index);
        changes |= flag_route_change(&order->goal, step, FIRST_ORDER_SLOT + (int32_t)index);
        has_noise |= order->is_noise != 0;
    }

    slot_range all = {0, crowd->agents.count};
    if (targets->needs_reselection)
        thg_crowd_parallel_for(crowd, step, all, SELECTION_GRAIN, select_goals);
    else if (targets->goal_count > 1 || has_noise)
        thg_crowd_parallel_for(crowd, step, thg_slots_due(all.end, step->settings->targeting.interval, step),
                               SELECTION_GRAIN, select_goals);
    if (changes) thg_crowd_parallel_for(crowd, step, all, RESTART_GRAIN, restart_on_goal_change);

    if (step->number % AREA_ESTIMATE_STEPS == 0) estimate_crowd_areas(crowd);

    targets->needs_reselection = false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++) {
        targets->goals[slot].changes = 0;
        measure_bystanders(crowd, step, &targets->goals[slot], slot);
    }
    FOR_EACH_INDEX(index, &targets->orders) {
        order_at(targets, index)->goal.changes = 0;
        if (!order_guides_followers(order_at(targets, index)))
            measure_bystanders(crowd, step, &order_at(targets, index)->goal, FIRST_ORDER_SLOT + (int32_t)index);
    }
}
