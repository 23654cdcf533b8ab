// Which target each agent goes for, and what it does on hearing that its target has changed.
#include "crowd/crowd.h"

// A target with no route loses to any that has one.
#define NO_ROUTE_METRES 1e6f
#define NEVER 1e30f
enum { CHOICE_GRAIN = 256, NEWS_GRAIN = 8192, SETTLED_SAMPLES = 4096, WEIGHING_STEPS = 8 };

static float route_distance(const crowd_step *step, const body *body, const throng_archetype_def *def,
                            int32_t goal_slot, float straight)
{
    const flow *flow = crowd_flow(step, goal_slot, def);
    if (!flow) return straight;
    vec2 direction;
    float distance;
    int32_t zone;
    flow_guide(flow, (body_span){.count = 1, .x = &body->x, .z = &body->z, .y = &body->y, .radius = &def->radius},
               (guidance_span){
                   .direction_x = &direction.x, .direction_z = &direction.z, .distance = &distance, .zone = &zone});
    if (zone == ZONE_NO_ROUTE) return NO_ROUTE_METRES + straight;
    return zone == ZONE_FIELD || zone == ZONE_LINK ? max_float(distance, straight) : straight;
}

static int32_t best_target(const targets *targets, const crowd_step *step, const body *body,
                           const throng_archetype_def *def, int32_t present)
{
    int32_t best = -1;
    float least_cost = NEVER;
    for (int32_t slot = 0; slot < targets->goal_count; slot++) {
        const goal *goal = &targets->goals[slot];
        if (!(goal->layer_bit & def->target_mask)) continue;
        if (targets->goal_count == 1) return slot;
        float appeal = goal->priority * (slot == present ? 1 + step->settings->targeting.hysteresis : 1);
        float straight = vec2_length(place_offset(body_place(body), goal_point(targets, goal, body_place(body))));
        if (straight / appeal >= least_cost) continue;
        float cost = route_distance(step, body, def, slot, straight) / appeal;
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = slot;
    }
    return best;
}

bool crowd_sees_goal(const crowd *crowd, const crowd_step *step, const body *body, int32_t goal_slot)
{
    if (goal_slot < 0) return false;
    const goal *goal = goal_in_slot(&crowd->targets, goal_slot);
    const throng_awareness *awareness = &crowd->archetypes.items[body_archetype(body)].def.behaviour.awareness;
    place from = body_place(body), to = goal_in_view(&crowd->targets, goal, from);
    return vec2_length(place_offset(from, to)) <= awareness->sight_distance &&
           (!awareness->walls_block_sight || !step->navigator || navigator_line_is_clear(step->navigator, from, to, 0));
}

static int32_t best_goal(const crowd *crowd, const crowd_step *step, const body *body, int32_t present)
{
    if (!can_travel(&crowd->archetypes, body) || (body->status & STATUS_HOLDING)) return -1;
    const targets *targets = &crowd->targets;
    const target *ordered = targets_find(targets, crowd->agents.overrides[body->index]);
    if (ordered) return ordered->slot;
    const order *followed = order_in_slot(targets, present);
    if (followed && (!followed->is_noise || followed->distracts)) return present;
    int32_t best = best_target(targets, step, body, &crowd->archetypes.items[body_archetype(body)].def, present);
    return followed && !crowd_sees_goal(crowd, step, body, best) ? present : best;
}

void crowd_give_goal(crowd *crowd, int32_t slot, int32_t goal_slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    mind *mind = &crowd->agents.now.minds[slot];
    body->status = (body->status & ~(uint32_t)(STATUS_GOAL | STATUS_SEES)) | (uint32_t)(goal_slot + 1)
                                                                                 << STATUS_GOAL_SHIFT;
    mind->flags = (mind->flags & ~(uint32_t)MIND_HAS_TURN) | MIND_HIDDEN;
    crowd->agents.surveys[body->index] = (survey){0};
    crowd->agents.last_seen[body->index] = (ground_point){NOWHERE, NOWHERE};
    agent_restart(body, mind);
}

void crowd_choose_goal(crowd *crowd, const crowd_step *step, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    int32_t held = status_goal(body->status);
    // Its slot may have passed to another target.
    bool replaced = held >= 0 && (goal_in_slot(&crowd->targets, held)->news & NEWS_NEW);
    int32_t best = best_goal(crowd, step, body, replaced ? -1 : held);
    if (best != held || replaced) crowd_give_goal(crowd, slot, best);
}

static void choose_goals(crowd *crowd, const crowd_step *step, slot_range slots)
{
    for (int32_t slot = slots.begin; slot < slots.end; slot++) crowd_choose_goal(crowd, step, slot);
}

static void hear_news(crowd *crowd, const crowd_step *step, slot_range slots)
{
    uint32_t waking = NEWS_REROUTED | (step->settings->dormancy.wake_on_target_move ? NEWS_MOVED : 0);
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        body *body = &crowd->agents.now.bodies[slot];
        if (!(body->status & STATUS_GOAL)) continue;
        const goal *goal = goal_of(&crowd->targets, body);
        if (!(body->status & (STATUS_ASLEEP | STATUS_SETTLED)) && !goal->destination) continue;
        mind *mind = &crowd->agents.now.minds[slot];
        uint32_t heeded = body->status & STATUS_ASLEEP ? waking : 0;
        if (body->status & STATUS_SETTLED) heeded = NEWS_MOVED | NEWS_REROUTED;
        // New routes are nothing to one who has arrived.
        if (goal->destination && mind_field(mind, MIND_TRAVEL_SHIFT) == THRONG_TRAVEL_ARRIVED) heeded = NEWS_MOVED;
        if (goal->news & heeded) agent_restart(body, mind);
    }
}

// Estimates, from an even sample, how large a crowd has settled at each goal.
static void weigh_settled(crowd *crowd)
{
    targets *targets = &crowd->targets;
    for (int32_t slot = 0; slot < targets->goal_count; slot++)
        targets->goals[slot].crowd_area = targets->goals[slot].settled_area = 0;
    int32_t stride = crowd->agents.count / SETTLED_SAMPLES + 1;
    for (int32_t slot = 0; slot < crowd->agents.count; slot += stride) {
        const body *body = &crowd->agents.now.bodies[slot];
        if (!(body->status & STATUS_GOAL) || status_goal(body->status) >= FIRST_ORDER_SLOT) continue;
        float radius = crowd->archetypes.shapes[body_archetype(body)].radius;
        goal *goal = &targets->goals[status_goal(body->status)];
        float area = radius * radius * (float)stride / (float)max_int(goal->part_count, 1);
        goal->crowd_area += area;
        if (body->status & STATUS_SETTLED) goal->settled_area += area;
    }
}

// Returns all its news.
static uint32_t note_routes(targets *targets, const crowd_step *step, int32_t slot)
{
    goal *goal = goal_in_slot(targets, slot);
    if (!goal_is_live(goal)) return 0;
    uint32_t version = step->navigator ? navigator_route_version(step->navigator, slot) : 0;
    if (version != goal->route_version) goal->news |= NEWS_REROUTED;
    goal->route_version = version;
    return goal->news;
}

void crowd_assign_goals(crowd *crowd, const crowd_step *step)
{
    targets *targets = &crowd->targets;
    uint32_t news = 0;
    bool has_noise = false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++) news |= note_routes(targets, step, slot);
    FOR_EACH_INDEX(index, &targets->orders) {
        news |= note_routes(targets, step, FIRST_ORDER_SLOT + (int32_t)index);
        has_noise |= order_in_slot(targets, FIRST_ORDER_SLOT + (int32_t)index)->is_noise != 0;
    }

    slot_range all = {0, crowd->agents.count};
    if (targets->reassigned)
        crowd_for_slots(crowd, step, all, CHOICE_GRAIN, choose_goals);
    else if (targets->goal_count > 1 || has_noise)
        crowd_for_slots(crowd, step, slots_due(all.end, step->settings->targeting.interval, step), CHOICE_GRAIN,
                        choose_goals);
    if (news) crowd_for_slots(crowd, step, all, NEWS_GRAIN, hear_news);

    if (step->number % WEIGHING_STEPS == 0) weigh_settled(crowd);

    targets->reassigned = false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++) targets->goals[slot].news = 0;
    FOR_EACH_INDEX(index, &targets->orders) goal_in_slot(targets, FIRST_ORDER_SLOT + (int32_t)index)->news = 0;
}
