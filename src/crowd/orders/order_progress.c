// The step's pass over the orders. A few times a second it reviews them: it tallies each order's agents, comes to a
// verdict on each order, and moves on the agents that have finished. An order ends once no agent follows it or has it
// queued.
#include "crowd/orders/formations.h"

// Seconds between an agent's requests for the flow field to cover its position.
#define ROUTE_REQUEST_INTERVAL 0.25f
// A group is at a waypoint once this share of it is within the disc that it would fill there. All who are within this
// many radii of that disc then go on, so that the group turns as one and does not file through one spot.
#define WAYPOINT_SHARE 0.2f
#define TRAILING_RADII 3.0f
// A patrol stays on one leg for at least this many seconds, in which its field follows the turn.
#define MIN_LEG_TIME 1.0f
// An order ends when its agents have made no progress for this many seconds: the first when they are nearly in their
// slots or have no route to their victim, and the second otherwise.
#define SHORT_STALL_TIME 4.0f
#define LONG_STALL_TIME 30.0f
// Progress is a change of this many metres, times the root of their number, in the sum of the agents' distances.
#define PROGRESS_DISTANCE 0.5f
// A crowd has come to its point if a body is within this many metres of the order's radius, and a formation if its
// members are this near their slots on average.
#define ARRIVAL_SLACK 1.0f
// An agent faces the way that it was told once the cosine of the difference is above this.
#define FACING_COSINE 0.9997f
// An agent slower than this, in m/s, is stunned or frozen, and sets no pace.
#define LEAST_PACE 0.01f

typedef enum order_verdict {
    VERDICT_GOES_ON,
    VERDICT_PASSED,   // Its group is at a waypoint, so those with somewhere to go next go on.
    VERDICT_ARRIVING, // Its formation has formed, and the members raise their arrivals.
    VERDICT_FINISHED, // All its followers leave it.
    VERDICT_GIVEN_UP, // All its followers leave it, short of their goal.
} order_verdict;

static bool has_ended_journey(const body *body, const steering_state *steering)
{
    throng_travel travel = steering_field(steering, STEERING_TRAVEL_SHIFT);
    return (body->status & STATUS_SETTLED) && travel == THRONG_TRAVEL_ARRIVED;
}

static bool is_leg(const order *order)
{
    return !order->is_noise && (order->kind == THRONG_ORDER_MOVE || order->kind == THRONG_ORDER_PATROL);
}

// Whether an agent goes on from its order's point without stopping there. A patrol has no end to stop at.
static bool flows_on(const crowd *crowd, const order *order, const body *body)
{
    const struct order *next = next_order(crowd, find_follower(&crowd->targets, body->index));
    return next && is_leg(order) && (kind_has_goal(next->kind) || order->kind == THRONG_ORDER_PATROL);
}

// Whether an agent is within some radii of the disc that its group would fill at the order's point.
static bool is_at_waypoint(const crowd *crowd, const crowd_step *step, const order *order, int32_t slot, float radii)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    if (has_ended_journey(body, &crowd->agents.now.steering_states[slot])) return true;
    float reach = max_float(order->goal.radius, def->radius + radii * sqrtf(order->group_area / SETTLED_DENSITY));
    if (vec2_length(world_pos_delta(body_place(body), order->goal.position)) > reach) return false;
    route_sample route = thg_sample_order_route(step, order, def, body_place(body));
    bool is_level = def->flying || fabsf(body->y - order->goal.position.y) < def->height;
    return route.distance <= reach && (route.zone != ZONE_NO_FIELD || is_level);
}

// Whether an agent faces a direction, which is zero for any.
static bool has_turned(const crowd *crowd, int32_t slot, vec2 facing)
{
    return vec2_dot(unpack_vec2(crowd->agents.now.steering_states[slot].facing), facing) > FACING_COSINE ||
           (facing.x == 0 && facing.z == 0);
}

// Whether an agent has done all that its order asks. `distance` receives the metres that it has to go.
static bool has_arrived(const crowd *crowd, const order *order, int32_t slot, float *distance)
{
    const body *body = &crowd->agents.now.bodies[slot];
    *distance = vec2_length(world_pos_delta(body_place(body), order->goal.position));
    const formation *formation = formation_of(crowd, order);
    if (!formation)
        return has_ended_journey(body, &crowd->agents.now.steering_states[slot]) &&
               has_turned(crowd, slot, order->facing);
    const order_follower *follower = find_follower(&crowd->targets, body->index);
    if (formation->phase < FORMATION_DEPLOYING || !(follower->flags & FOLLOWER_HAS_LOOKED)) return false;
    *distance = thg_distance_to_slot(follower);
    return *distance < IN_PLACE_DISTANCE && vec2_length(body->velocity) < IN_PLACE_DISTANCE &&
           has_turned(crowd, slot, formation->motion.heading);
}

static void tally_follower(crowd *crowd, const crowd_step *step, order *order, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    order_tally *tally = &crowd->orders.tallies.items[order->goal.id.index];
    float radius = crowd_shape_at(crowd, slot)->radius, distance;
    tally->followers++;
    order->goal.crowd_area += radius * radius;
    if (body->status & STATUS_SETTLED) order->goal.settled_area += radius * radius;
    if (order->is_noise) return;

    bool is_there = has_arrived(crowd, order, slot, &distance);
    tally->unfinished += !is_there;
    tally->distance_sum += is_there ? 0 : distance;
    tally->least_gap = min_float(tally->least_gap, distance - radius);
    bool is_busy = (body->status & STATUS_FIGHTING) || crowd->agents.now.steering_states[slot].speed_multiplier == 0 ||
                   variant_of(&crowd->archetypes, body).drive;
    tally->going_on += flows_on(crowd, order, body);
    const order_follower *follower = find_follower(&crowd->targets, body->index);
    bool patrols = follower && (follower->flags & FOLLOWER_PATROLS) && is_leg(order);
    if (!order->formation && (patrols || flows_on(crowd, order, body)))
        tally->near += is_at_waypoint(crowd, step, order, slot, 1);
    if (!order->formation && patrols) {
        tally->patrolling++;
        tally->trailing += !is_at_waypoint(crowd, step, order, slot, TRAILING_RADII);
        tally->offset_sum = vec2_add(tally->offset_sum, world_pos_delta(order->goal.position, body_place(body)));
    }
    if (order->kind == THRONG_ORDER_ATTACK) {
        const throng_attack_profile *attack = &crowd_def_at(crowd, slot)->attack;
        float gap = outline_distance(&order->victim_outline, body_place(body)) - radius;
        is_busy |= (follower->flags & FOLLOWER_CAN_SHOOT) ||
                   ((follower->flags & FOLLOWER_GOES_STRAIGHT) && gap < attack->swing.reach + radius);
        tally->cut_off +=
            !(body->status & STATUS_GOAL) ||
            steering_field(&crowd->agents.now.steering_states[slot], STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_NO_ROUTE;
    }
    tally->busy += is_busy;
    if (!order->match_speed && !order->formation) return;
    float speed = top_speed_at(crowd, slot);
    if (speed > LEAST_PACE) tally->least_speed = min_float(tally->least_speed, speed);
}

static void tally_orders(crowd *crowd, const crowd_step *step)
{
    targets *targets = &crowd->targets;
    order_tally *tallies = crowd->orders.tallies.items;
    FOR_EACH_INDEX(index, &targets->orders) {
        order_at(targets, index)->goal.crowd_area = order_at(targets, index)->goal.settled_area = 0;
        tallies[index] =
            (order_tally){.least_gap = INFINITY, .least_speed = SPEED_LIMIT, .least_start_distance = INFINITY};
    }
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        order *followed = agent_order(targets, body);
        const order_follower *follower = find_follower(targets, body->index);
        // The game has taken the agent off its order by other means, such as an override.
        if (!followed && follower && follower->order) thg_crowd_drop_orders(crowd, body, THRONG_ORDER_REPLACED);
        if (followed) tally_follower(crowd, step, followed, slot);
    }
    FOR_EACH_INDEX(index, &crowd->orders.queues) tallies[queue_entry(&crowd->orders, index)->order].queued++;
    FOR_EACH_INDEX(index, &targets->orders) {
        order *each = order_at(targets, index);
        const order_tally *tally = &tallies[index];
        // A group's area is remembered while it streams through a waypoint.
        each->group_area = tally->followers ? max_float(each->group_area, each->goal.crowd_area) : 0;
        each->pace = tally->least_speed < SPEED_LIMIT ? tally->least_speed : 0;
        each->is_waypoint = tally->going_on > 0;
        if (tally->followers && each->outcome == THRONG_ORDER_AGENTS_GONE) each->outcome = THRONG_ORDER_REPLACED;
    }
}

// Whether an order's agents have made no progress for some seconds.
static bool has_stalled(order *order, const order_tally *tally, float seconds)
{
    float least = PROGRESS_DISTANCE * sqrtf((float)tally->unfinished);
    if (tally->busy || fabsf(tally->distance_sum - order->progress_mark) > least) {
        order->progress_mark = tally->distance_sum;
        order->stalled_time = 0;
    }
    return order->stalled_time > seconds;
}

// Notes where a patrol starts, which is where it turns back to if no other point is queued.
static void note_patrol_start(order *patrol, world_pos at)
{
    if (!patrol->has_far_end) patrol->far_end = at;
    patrol->has_far_end = true;
}

static void turn_patrol(const crowd *crowd, order *patrol)
{
    world_pos reached = patrol->goal.position;
    patrol->goal.position = patrol->goal.announced_position = patrol->far_end;
    patrol->far_end = reached;
    patrol->goal.changes |= GOAL_MOVED;
    patrol->has_new_followers = true;
    patrol->time_left = MIN_LEG_TIME;
    if (patrol->formation) formation_of(crowd, patrol)->guide_is_done = false;
}

static order_verdict judge_formation(const crowd *crowd, order *order, const order_tally *tally)
{
    formation *formation = formation_of(crowd, order);
    if (formation->phase == FORMATION_FORMED) return VERDICT_FINISHED;
    if (order->kind == THRONG_ORDER_FOLLOW || formation->phase < FORMATION_MARCHING) return VERDICT_GOES_ON;
    if (order->kind == THRONG_ORDER_PATROL) note_patrol_start(order, formation->motion.centre);
    // The formation is at a waypoint once its front is, or its centre if the front cannot be told from that.
    float to_guide = vec2_length(offset_to_guide(formation));
    bool is_there = formation->guide_is_done && to_guide <= formation->front + formation->spacing;
    if (is_there && tally->going_on) return VERDICT_PASSED;
    if (is_there && order->kind == THRONG_ORDER_PATROL && order->time_left == 0) turn_patrol(crowd, order);
    bool is_nearly_formed = formation->phase == FORMATION_DEPLOYING &&
                            tally->distance_sum < 4 * formation->spacing * (float)tally->unfinished;
    bool stalls = has_stalled(order, tally, is_nearly_formed ? SHORT_STALL_TIME : LONG_STALL_TIME);
    if (order->kind == THRONG_ORDER_PATROL || (!stalls && tally->unfinished)) return VERDICT_GOES_ON;
    if (formation->phase != FORMATION_DEPLOYING) return VERDICT_GIVEN_UP;
    formation->phase = FORMATION_FORMED;
    return VERDICT_ARRIVING;
}

static order_verdict judge_order(const crowd *crowd, order *order, const order_tally *tally)
{
    if (!tally->followers) {
        order->stalled_time = 0;
        return VERDICT_GOES_ON;
    }
    if (order->is_noise) return order->time_left > 0 ? VERDICT_GOES_ON : VERDICT_FINISHED;
    if (order->has_lost_victim || order->kind == THRONG_ORDER_STOP) return VERDICT_FINISHED;
    if (order->formation) return judge_formation(crowd, order, tally);
    if (order->kind == THRONG_ORDER_ATTACK)
        return has_stalled(order, tally, tally->cut_off == tally->followers ? SHORT_STALL_TIME : LONG_STALL_TIME)
                   ? VERDICT_GIVEN_UP
                   : VERDICT_GOES_ON;
    // A patrol waits at each point for those who trail behind, or it would string out a little more on every round.
    if (tally->patrolling) {
        bool stalls = has_stalled(order, tally, SHORT_STALL_TIME);
        bool has_gathered = 2 * tally->near >= tally->patrolling && !tally->trailing;
        if (order->time_left > 0 || !(has_gathered || (stalls && tally->near))) return VERDICT_GOES_ON;
        if (!tally->going_on && order->has_far_end) turn_patrol(crowd, order);
        return VERDICT_PASSED;
    }
    if (!is_leg(order)) return VERDICT_GOES_ON;
    if (!tally->unfinished) return VERDICT_FINISHED;
    if (has_stalled(order, tally, LONG_STALL_TIME)) return VERDICT_GIVEN_UP;
    bool is_reached = (float)tally->near > WAYPOINT_SHARE * (float)tally->going_on ||
                      (tally->near && order->stalled_time > SHORT_STALL_TIME);
    return is_reached || order->outcome <= THRONG_ORDER_UNREACHABLE ? VERDICT_PASSED : VERDICT_GOES_ON;
}

// How an order has gone for an agent that is leaving it.
static throng_order_outcome outcome_for(const crowd *crowd, const crowd_step *step, const order *order, int32_t slot)
{
    const order_tally *tally = &crowd->orders.tallies.items[order->goal.id.index];
    if (order->has_lost_victim) return THRONG_ORDER_VICTIM_GONE;
    if (order->kind == THRONG_ORDER_ATTACK) return THRONG_ORDER_UNREACHABLE;
    if (!is_leg(order)) return THRONG_ORDER_DONE;
    const body *body = &crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(crowd, slot);
    if (thg_sample_order_route(step, order, def, body_place(body)).zone == ZONE_NO_ROUTE) {
        const flow_field *flow = thg_crowd_flow_field(step, goal_slot_of_order(order), def);
        return thg_field_route_length(flow, body_place(body)) == INFINITY ? THRONG_ORDER_UNREACHABLE
                                                                          : THRONG_ORDER_AS_NEAR_AS_POSSIBLE;
    }
    bool is_short = tally->verdict == VERDICT_GIVEN_UP;
    if (tally->verdict == VERDICT_FINISHED && order->formation) {
        const order_follower *follower = find_follower(&crowd->targets, body->index);
        const formation *formation = formation_of(crowd, order);
        is_short = (follower->flags & FOLLOWER_HAS_NO_ROOM) || thg_distance_to_slot(follower) > ARRIVAL_SLACK ||
                   vec2_length(world_pos_delta(formation->motion.centre, order->goal.position)) >
                       order->goal.radius + ARRIVAL_SLACK;
    } else if (tally->verdict == VERDICT_FINISHED && !tally->going_on && order->outcome != THRONG_ORDER_DONE) {
        is_short = tally->least_gap > order->goal.radius + ARRIVAL_SLACK;
    }
    return is_short ? THRONG_ORDER_AS_NEAR_AS_POSSIBLE : THRONG_ORDER_DONE;
}

// Acts on the verdict of an agent's order. Returns whether the agent has left it.
static bool move_agent_on(crowd *crowd, const crowd_step *step, order *order, int32_t slot)
{
    body *body = &crowd->agents.now.bodies[slot];
    order_verdict verdict = (order_verdict)crowd->orders.tallies.items[order->goal.id.index].verdict;
    const struct order *next = next_order(crowd, find_follower(&crowd->targets, body->index));
    if (verdict == VERDICT_ARRIVING) {
        crowd->agents.now.steering_states[slot].flags |= STEERING_EVENT_ARRIVED;
        crowd->may_have_events = true;
    }
    bool leaves = verdict >= VERDICT_FINISHED;
    const order_tally *tally = &crowd->orders.tallies.items[order->goal.id.index];
    if (verdict == VERDICT_PASSED && flows_on(crowd, order, body))
        leaves = order->formation || tally->patrolling || is_at_waypoint(crowd, step, order, slot, TRAILING_RADII);
    // A hold never finishes, so it gives way to an order that it would keep waiting for ever.
    leaves |= next && order->kind == THRONG_ORDER_HOLD;
    if (!leaves) return false;
    throng_order_outcome outcome = outcome_for(crowd, step, order, slot);
    bool had_no_route =
        is_leg(order) && outcome != THRONG_ORDER_DONE &&
        thg_sample_order_route(step, order, crowd_def_at(crowd, slot), body_place(body)).zone == ZONE_NO_ROUTE;
    thg_crowd_finish_order(crowd, step, slot, outcome);
    if (had_no_route && !(body->status & STATUS_GOAL))
        crowd->agents.now.steering_states[slot].flags |= STEERING_OFF_ROUTE;
    if (verdict == VERDICT_PASSED && order->formation && next->formation &&
        !crowd->orders.tallies.items[next->goal.id.index].followers)
        thg_hand_on_formation(formation_of(crowd, order), formation_of(crowd, next));
    return true;
}

// Finds where each patrol without a formation starts: at the member that is nearest to the middle of its group.
static void note_patrol_starts(crowd *crowd)
{
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        order *patrol = agent_order(&crowd->targets, body);
        if (!patrol || patrol->kind != THRONG_ORDER_PATROL || patrol->formation || patrol->has_far_end) continue;
        order_tally *tally = &crowd->orders.tallies.items[patrol->goal.id.index];
        vec2 offset = world_pos_delta(patrol->goal.position, body_place(body));
        float distance = vec2_length(vec2_sub(offset, vec2_scale(tally->offset_sum, 1 / (float)tally->followers)));
        if (distance >= tally->least_start_distance) continue;
        tally->least_start_distance = distance;
        patrol->far_end = body_place(body);
    }
    FOR_EACH_INDEX(index, &crowd->targets.orders)
        order_at(&crowd->targets, index)->has_far_end |=
            crowd->orders.tallies.items[index].least_start_distance < INFINITY;
}

// Returns whether any order has ended.
static bool review_orders(crowd *crowd, const crowd_step *step)
{
    targets *targets = &crowd->targets;
    order_tally *tallies = crowd->orders.tallies.items;
    bool any_may_leave = false, any_has_left = false, any_patrol_starts = false, any_has_ended = false;
    crowd->orders.needs_review = false;
    tally_orders(crowd, step);
    FOR_EACH_INDEX(index, &targets->orders) {
        order *each = order_at(targets, index);
        tallies[index].verdict = (int32_t)judge_order(crowd, each, &tallies[index]);
        any_may_leave |= tallies[index].verdict != VERDICT_GOES_ON || tallies[index].queued;
        any_patrol_starts |= each->kind == THRONG_ORDER_PATROL && tallies[index].followers && !each->has_far_end;
    }
    if (any_patrol_starts) note_patrol_starts(crowd);
    for (int32_t slot = 0; any_may_leave && slot < crowd->agents.count; slot++) {
        order *followed = agent_order(targets, &crowd->agents.now.bodies[slot]);
        if (followed) any_has_left |= move_agent_on(crowd, step, followed, slot);
    }
    if (any_has_left) tally_orders(crowd, step);
    FOR_EACH_INDEX(index, &targets->orders) {
        order_at(targets, index)->has_ended = !tallies[index].followers && !tallies[index].queued;
        any_has_ended |= order_at(targets, index)->has_ended != 0;
    }
    thg_review_formations(crowd, step);
    return any_has_ended;
}

static void request_route(navigator *navigator, const order *order, const throng_archetype_def *def, world_pos at)
{
    if (!def->behaviour.ignore_routes && kind_has_goal(order->kind))
        thg_navigator_request_route(navigator, goal_slot_of_order(order),
                                    (body_class){def->radius, def->layer, def->height}, at, INFINITY);
}

// Asks for the flow fields of orders to cover the positions of their followers, and for that of each follower's next
// order to cover the waypoint before it.
static void request_routes(const crowd *crowd, navigator *navigator, slot_range slots, bool new_followers_only)
{
    for (int32_t slot = slots.begin; slot < slots.end; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        const order *followed = order_in_slot(&crowd->targets, agent_goal_slot(&crowd->targets, body));
        if (!followed || (new_followers_only && !followed->has_new_followers)) continue;
        request_route(navigator, followed, crowd_def_at(crowd, slot), body_place(body));
        const order *next = next_order(crowd, find_follower(&crowd->targets, body->index));
        if (next && is_leg(followed) && is_leg(next))
            request_route(navigator, next, crowd_def_at(crowd, slot), followed->goal.position);
    }
}

static void request_routes_of_guides(const crowd *crowd, navigator *navigator)
{
    FOR_EACH_INDEX(index, &crowd->orders.formations) {
        const formation *each = (const formation *)crowd->orders.formations.items + index;
        const order *owner = order_at(&crowd->targets, each->order);
        if ((each->phase == FORMATION_STARTING || each->phase == FORMATION_MARCHING) && owner->goal.crowd_area > 0)
            request_route(navigator, owner, guide_def(crowd, each), each->motion.guide);
    }
}

bool thg_crowd_update_orders(crowd *crowd, const crowd_step *step, navigator *navigator)
{
    targets *targets = &crowd->targets;
    if (!slot_map_count(&targets->orders)) return false;
    FOR_EACH_INDEX(index, &targets->orders) {
        order *order = order_at(targets, index);
        order->time_left = max_float(order->time_left - step->settings->timestep, 0);
        order->stalled_time = min_float(order->stalled_time + step->settings->timestep, 2 * LONG_STALL_TIME);
    }
    bool any_has_ended =
        (crowd->orders.needs_review || step->number % ORDER_REVIEW_STEPS == 0) && review_orders(crowd, step);
    bool has_new_followers = false, guides_any = false;
    FOR_EACH_INDEX(index, &targets->orders) {
        const order *order = order_at(targets, index);
        has_new_followers |= order->has_new_followers != 0;
        guides_any |= order->formation || order->kind == THRONG_ORDER_FOLLOW;
    }
    if (guides_any) {
        thg_march_formations(crowd, step);
        thg_guide_followers(crowd, step);
    }
    if (navigator && has_new_followers) request_routes(crowd, navigator, (slot_range){0, crowd->agents.count}, true);
    if (navigator) {
        request_routes(crowd, navigator, thg_slots_due(crowd->agents.count, ROUTE_REQUEST_INTERVAL, step), false);
        request_routes_of_guides(crowd, navigator);
    }
    FOR_EACH_INDEX(index, &targets->orders) order_at(targets, index)->has_new_followers = false;
    return any_has_ended;
}
