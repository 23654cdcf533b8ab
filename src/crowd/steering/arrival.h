// The last stage of an update: whether an agent has arrived, is blocked, or should fall asleep.
#ifndef THRONG_CROWD_STEERING_ARRIVAL_H
#define THRONG_CROWD_STEERING_ARRIVAL_H

#include "crowd/steering/passing.h"

// Seconds without progress before an agent reports that it is blocked.
#define BLOCKED_TIME 0.5f
// Metres from the end of its way at which an agent stops.
#define SETTLING_DISTANCE 0.2f
// An agent that settles short of its destination has arrived once it is slower than this, in m/s.
#define STOPPED_SPEED 0.1f
// An agent that slides round settled agents at less than this share of its wanted speed has found its place.
#define SETTLING_SPEED 0.25f
// The last agents to reach a destination give up this many times sooner, and accept a disc that is wider by
// LATECOMER_SLACK radii.
#define LATECOMER_HASTE 10.0f
#define LATECOMER_SLACK 1.5f
// Among walls they accept less, or they would stop outside the door of a room that has space for them.
#define LATECOMER_SLACK_AMONG_WALLS 0.2f

// The agents' positions as rest anchors: 16 bits each of X and Z, from bit ANCHOR_SHIFT up.
FORCE_INLINE wide_int anchor_here(const agent_lanes *agents)
{
    return wi_or(wi_mask(wi_shift_right(agents->x, ANCHOR_SHIFT), 0xffff),
                 wi_shift_left(wi_shift_right(agents->z, ANCHOR_SHIFT), 16));
}

// Whether each agent is farther from its rest anchor than the dormancy threshold. Differences wrap at 16 bits.
FORCE_INLINE wide_mask left_anchor(const simd_batch *batch, const agent_lanes *agents)
{
    wide_int here = anchor_here(agents);
    wide2 offset = {w_low_half(wi_sub(here, agents->anchor)),
                    w_high_half(wi_sub(here, wi_mask(agents->anchor, 0xffff0000u)))};
    offset = w2_scale(offset, (1 << ANCHOR_SHIFT) * METRES_PER_FIXED);
    float threshold = batch->settings->dormancy.distance_threshold;
    TRACE(batch, anchor_distance, w2_length(offset));
    return w_above(w2_dot(offset, offset), threshold * threshold);
}

// Notes whether the last step gave each agent less than half of the speed that it now wants. It must run before the
// velocity changes.
FORCE_INLINE void check_progress(const simd_batch *batch, agent_lanes *agents)
{
    agents->held_back = wm_and(w_less(w2_dot(agents->velocity, agents->direction), w_scale(agents->wanted_speed, 0.5f)),
                               w_above(agents->wanted_speed, 0));
    TRACE(batch, held_back, agents->held_back);
}

// The agents that have nothing to do and no neighbours. A passive agent needs only to be untouched.
FORCE_INLINE wide_mask is_idle_and_alone(const simd_batch *batch, const agent_lanes *agents)
{
    if (batch->status & (STATUS_HOLDING | STATUS_EXTERNAL_STEERING | STATUS_FIGHTING) ||
        (batch->goal && batch->def->behaviour.awareness.follow_crowd))
        return wm_splat(false);
    wide_mask alone = batch->def->passive ? wm_not(agents->touched)
                                          : wi_is(wi_load(batch->list_lengths + first_agent(batch, agents)), 0);
    return wm_and_not(alone, wm_or(w_above(w_add(agents->strength, agents->effective_awareness), 0),
                                   wi_has_bits(agents->flags, STEERING_WANDERING)));
}

// Times how long each agent has stayed at its rest anchor, and puts it to sleep at the end of the dormancy window.
// Returns the agents that are blocked.
FORCE_INLINE wide_mask update_rest_window(const simd_batch *batch, agent_lanes *agents)
{
    wide_mask wanting = wm_and(w_above(agents->smoothed_steering, WANTING_THRESHOLD), agents->held_back);
    wanting = wm_and_not(wanting, wi_has_bits(agents->flags, STEERING_DISPLACED));
    wide_mask hindered = wm_or(wanting, wi_has_bits(agents->status, STATUS_SURRENDERED));
    wide_mask stayed = wm_and_not(wm_or(hindered, is_idle_and_alone(batch, agents)), left_anchor(batch, agents));
    // Falling asleep would stop a body that has just been knocked back.
    stayed = wm_and_not(stayed, wi_has_bits(agents->flags, STEERING_KNOCKED_BACK));
    agents->anchor = wi_select(stayed, agents->anchor, anchor_here(agents));
    agents->rest_time = w_keep_if(stayed, w_add(agents->rest_time, agents->interval));
    const throng_dormancy_settings *dormancy = &batch->settings->dormancy;
    if (dormancy->enabled) {
        wide_mask sleeps = wm_and_not(stayed, w_below(agents->rest_time, dormancy->window));
        agents->status = wi_put_flag(agents->status, STATUS_ASLEEP, sleeps);
        agents->velocity = w2_keep_if(wm_not(sleeps), agents->velocity);
        agents->turn_rate = w_keep_if(wm_not(sleeps), agents->turn_rate);
    }
    wide_mask was_blocked = wi_is(flags_field(agents, STEERING_TRAVEL_SHIFT), THRONG_TRAVEL_BLOCKED);
    return wm_and(wm_and(stayed, hindered), wm_or(was_blocked, wm_or(wi_has_bits(agents->status, STATUS_ASLEEP),
                                                                     w_above(agents->rest_time, BLOCKED_TIME))));
}

// Whether an agent is inside the disc that the settled agents would fill, and has nearly stopped. Stopping behind the
// first to settle would give the crowd a tail. The last few cannot spoil its shape, and soon accept a wider disc.
FORCE_INLINE wide_mask has_room_to_settle(const simd_batch *batch, const agent_lanes *agents)
{
    const goal *goal = batch->goal;
    wide slack = w_select(is_joining(batch, agents), w_splat(LATECOMER_SLACK_AMONG_WALLS), w_splat(LATECOMER_SLACK));
    // lateness = (settled area / crowd area)^8
    // giving_up = min(impatience * LATECOMER_HASTE * lateness, 1)
    // radius = (1 + giving_up * slack) * gathered radius
    float lateness = goal->settled_area / max_float(goal->crowd_area, 1e-6f);
    for (int i = 0; i < 3; i++) lateness = lateness > 0.1f ? lateness * lateness : 0;
    wide giving_up = w_at_most(w_scale(agents->impatience, LATECOMER_HASTE * lateness), 1);
    wide radius = w_scale(w_add_scalar(w_mul(giving_up, slack), 1), gathered_radius(goal));
    wide least = w_mul(agents->wanted_speed, w_add_scalar(giving_up, SETTLING_SPEED));
    return wm_and(w_less(agents->distance, radius),
                  w_less(w2_dot(agents->velocity, agents->velocity), w_mul(least, least)));
}

// Settles the agents that are at the end of their route, and returns those that count as arrived.
FORCE_INLINE wide_mask settle(const simd_batch *batch, agent_lanes *agents, wide_mask blocked)
{
    const goal *goal = batch->goal;
    wide_int travel = flags_field(agents, STEERING_TRAVEL_SHIFT);
    wide_mask ends = goal->destination ? wm_splat(true) : agents->no_route;
    wide_mask settled = wi_has_bits(agents->status, STATUS_SETTLED);
    if (!wm_any(wm_or(ends, settled))) return agents->pressing;

    wide_mask had_arrived = wm_and(wi_is(travel, THRONG_TRAVEL_ARRIVED), wm_splat(goal->destination));
    wide_mask inside = wm_or(had_arrived, w_below(agents->distance, goal->radius));
    wide_mask route_found = wm_and_not(wi_is(travel, THRONG_TRAVEL_NO_ROUTE), agents->no_route);
    wide_mask has_room = has_room_to_settle(batch, agents);
    wide_mask queued = wm_and(agents->behind_settled, wm_or(has_room, wm_and(blocked, is_out_of_patience(agents))));
    wide_mask stops = wm_or(wm_or(w_below(agents->distance, SETTLING_DISTANCE), queued),
                            wm_and(blocked, wm_or(inside, wm_and(has_room, agents->no_route))));
    // A body that covers the goal stops when it is jostled, or the crowd round it would have nobody to settle behind.
    wide_mask covers =
        wm_and(w_less(agents->distance, agents->shape.radius), wm_and(agents->touched, agents->held_back));
    stops = wm_or(stops, covers);
    settled = wm_and(ends, wm_or(wm_and_not(settled, route_found), stops));
    agents->status = wi_put_flag(agents->status, STATUS_SETTLED, settled);
    agents->status = wi_select(settled, wi_mask(agents->status, ~(uint32_t)STATUS_ASLEEP), agents->status);
    if (!goal->destination) return agents->pressing;

    wide_mask stopped =
        wm_and(settled, w_below(w2_dot(agents->velocity, agents->velocity), STOPPED_SPEED * STOPPED_SPEED));
    wide_mask arrived = wm_or(had_arrived, wm_and_not(wm_or(stopped, inside), agents->no_route));
    // An order ends as near as the agent can get. A destination lasts, and a route to it may yet open.
    if (status_goal_slot(batch->status) >= FIRST_ORDER_SLOT) arrived = wm_or(arrived, stopped);
    agents->flags =
        wi_or(agents->flags, wi_keep_if(wm_and_not(arrived, had_arrived), wi_splat(STEERING_EVENT_ARRIVED)));
    return arrived;
}

// Sets each agent's travel status and state, after settling it or putting it to sleep.
FORCE_INLINE void update_arrival_and_sleep(const simd_batch *batch, agent_lanes *agents)
{
    wide_mask blocked = update_rest_window(batch, agents),
              steers = wm_and_not(w_above(agents->strength, 0), wi_has_bits(agents->flags, STEERING_DISPLACED));
    wide_int travel = wi_select(blocked, wi_splat(THRONG_TRAVEL_BLOCKED), wi_splat(THRONG_TRAVEL_MOVING));
    wide_int state = wi_splat(THRONG_STATE_IDLE);
    wide_mask arrived = wm_or(wm_not(steers), wi_has_bits(agents->flags, STEERING_WANDERING));
    if (batch->goal) {
        wide_mask wandering = wi_has_bits(agents->flags, STEERING_WANDERING);
        arrived = settle(batch, agents, blocked);
        travel = wi_select(agents->no_route, wi_splat(THRONG_TRAVEL_NO_ROUTE), travel);
        state = wi_select(agents->pressing, wi_splat(THRONG_STATE_PRESSING), wi_splat(THRONG_STATE_APPROACHING));
        // An agent that rests exactly on its standoff point has no steering, but is still pressing.
        if (!batch->goal->destination && batch_runs(batch, THRONG_BEHAVIOUR_APPROACH))
            steers = wm_or(steers, wm_and(agents->pressing, w_above(agents->effective_awareness, 0)));
        state = wi_select(wm_and_not(steers, wandering), state, wi_splat(THRONG_STATE_IDLE));
        state = wi_select(agents->following, wi_splat(THRONG_STATE_FOLLOWING_CROWD), state);
    }
    put_flags_field(agents, STEERING_TRAVEL_SHIFT, wi_select(arrived, wi_splat(THRONG_TRAVEL_ARRIVED), travel));
    put_flags_field(agents, STEERING_STATE_SHIFT, state);
}

#endif
