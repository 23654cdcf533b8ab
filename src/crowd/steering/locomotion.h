// Locomotion: accelerating toward the velocity that steering asks for, and turning the body.
#ifndef THRONG_CROWD_STEERING_LOCOMOTION_H
#define THRONG_CROWD_STEERING_LOCOMOTION_H

#include "crowd/steering/contacts.h"

// A body slower than this, in m/s, is at rest. Snapping keeps a decaying velocity from going denormal.
#define REST_SPEED 1e-4f
// How many times faster an agent responds when it slows for another.
#define YIELDING_RESPONSE 2.0f
// Steering below this share of max speed is too weak to turn a body.
#define FACING_STEERING 0.15f
// With no steering, a body turns only if it coasts untouched at more than this share of max speed.
#define FACING_COAST_SPEED 0.75f
// The time constant with which a body closes the last of a turn, in seconds. It keeps jitter out of the facing.
#define TURN_SETTLING_TIME 0.15f
// A body does not turn by less than this many radians.
#define FACING_SLACK 2e-4f

FORCE_INLINE wide2 snap_to_rest(wide2 velocity)
{
    return w2_keep_if(w_above(w2_dot(velocity, velocity), REST_SPEED * REST_SPEED), velocity);
}

// Moves the velocity toward the drive within the acceleration and braking limits, and then adds the contacts' shift.
FORCE_INLINE void accelerate(const simd_batch *batch, agent_lanes *agents)
{
    // Backward Euler, which is stable at any interval. With k = steering_response * interval:
    // velocity += (drive - velocity) * k / (k + 1)
    wide response = w_mul(trait_value(batch, agents, TRAIT_RESPONSE), agents->interval);
    response = w_select(agents->yielding, w_scale(response, YIELDING_RESPONSE), response);
    response = w_div(response, w_add_scalar(response, 1));
    agents->smoothed_steering = w_lerp(agents->smoothed_steering, agents->strength, response);

    wide speed = w2_length(agents->velocity);
    wide_mask steers = wm_or(w_above(agents->wanted_speed, 0), w_above(w2_dot(agents->drive, agents->drive), 0));
    wide2 steered = w2_add(agents->velocity, w2_mul(w2_sub(agents->drive, agents->velocity), response));
    // |velocity| <= max(speed + (steers ? acceleration : -braking) * interval, 0)
    wide change = w_select(steers, trait_value(batch, agents, TRAIT_ACCELERATION),
                           w_negate(trait_value(batch, agents, TRAIT_BRAKING)));
    change = w_select(wi_has_bits(agents->flags, STEERING_KNOCKED_BACK), w_splat(0), change);
    wide most = w_at_least(w_add(speed, w_mul(change, agents->interval)), 0);
    wide2 velocity = w2_clamp_length(w2_select(steers, steered, agents->velocity), most);

    // pushed = velocity + contact_shift / interval, which contacts may not make faster than their limit
    wide2 pushed = w2_add(velocity, w2_mul(agents->contact_shift, w_div(w_splat(1), agents->interval)));
    wide limit = contact_speed_limit(agents);
    if (UNLIKELY(wm_any(w_less(w_mul(limit, limit), w2_dot(pushed, pushed))))) {
        wide_mask too_fast = w_less(w_mul(limit, limit), w2_dot(pushed, pushed));
        pushed = w2_select(too_fast, w2_clamp_length(pushed, w_max(limit, w2_length(velocity))), pushed);
    }
    agents->velocity = snap_to_rest(pushed);
    agents->heading = wi_put_flag(w2_pack(agents->steering), HEADING_BACKS, agents->backs);
    TRACE_VECTOR(batch, steering,
                 w2_scale(agents->drive, 1 / max_float(agents->max_speed * agents->speed_multiplier, 1e-6f)));
}

// The direction in which an agent counts as moving, for its facing: the drive, else what the behaviours wanted, else
// its velocity. It is zero when the agent is only being jostled.
FORCE_INLINE wide2 movement_direction(const simd_batch *batch, const agent_lanes *agents)
{
    // An agent that holds position, or has made way, steps back to its place without turning round, unless it is far
    // away.
    wide_mask returns = wm_or(wi_has_bits(agents->flags, STEERING_DISPLACED), wm_splat(batch->status & STATUS_HOLDING));
    wide_mask wants = w_less(w_keep_if(returns, w_splat(0.99f)), agents->strength);
    wide least = w_scale(w_mul(agents->max_speed, agents->speed_multiplier), FACING_STEERING);
    wide_mask driving = w_less(w_mul(least, least), w2_dot(agents->drive, agents->drive));
    wide coast_speed = w_at_least(w_scale(agents->max_speed, FACING_COAST_SPEED), 1);
    wide_mask flying = wm_and_not(w_less(w_mul(coast_speed, coast_speed), w2_dot(agents->velocity, agents->velocity)),
                                  agents->touched);
    return w2_normalize(
        w2_select(wants, w2_select(driving, agents->drive, agents->direction), w2_keep_if(flying, agents->velocity)));
}

// The unit vector that the agent wants to face: a blend of its goal facing and its movement.
FORCE_INLINE wide2 desired_facing(const simd_batch *batch, const agent_lanes *agents)
{
    const throng_movement_profile *profile = &batch->def->movement;
    wide2 goal = agents->goal_facing, movement = movement_direction(batch, agents);
    // desired = unit(goal * goal_weight + movement * movement_weight), or unit(goal + movement) if that is zero
    float goal_weight =
        profile->orientation == THRONG_FACE_BLEND ? profile->goal_weight : profile->orientation == THRONG_FACE_GOAL;
    float movement_weight = profile->orientation == THRONG_FACE_BLEND ? profile->velocity_weight
                                                                      : profile->orientation == THRONG_FACE_VELOCITY;
    wide2 blend = w2_add(w2_scale(goal, goal_weight), w2_scale(movement, movement_weight));
    wide2 desired = w2_normalize(w2_select(w_above(w2_dot(blend, blend), 1e-6f), blend, w2_add(goal, movement)));
    TRACE_VECTOR(batch, goal_facing, goal);
    TRACE_VECTOR(batch, movement_direction, movement);
    TRACE_VECTOR(batch, desired_facing, desired);
    return desired;
}

// Turns each body toward its desired facing, within its limits of turn speed and turn acceleration.
FORCE_INLINE void turn(const simd_batch *batch, agent_lanes *agents)
{
    wide2 forward = w2_unpack(agents->facing), desired = desired_facing(batch, agents);
    // angle = |sine| up to a quarter turn, and 2 - |sine| beyond. That is never more than the true angle, so the turn
    // never overshoots.
    wide sine = w2_cross(forward, desired);
    wide angle = w_select(w_below(w2_dot(forward, desired), 0), w_sub(w_splat(2), w_abs(sine)), w_abs(sine));
    angle = w_keep_if(w_above(angle, FACING_SLACK), angle);

    wide top = w_scale(trait_value(batch, agents, TRAIT_TURN_SPEED), RADIANS_PER_DEGREE);
    wide gain = w_scale(trait_value(batch, agents, TRAIT_TURN_ACCELERATION), RADIANS_PER_DEGREE);
    // The body turns no faster than it can stop from, with room to spare:
    // rate = min(top, sqrt(gain * angle), angle / max(interval, TURN_SETTLING_TIME))
    wide rate =
        w_min(w_min(top, w_sqrt(w_mul(gain, angle))), w_div(angle, w_at_least(agents->interval, TURN_SETTLING_TIME)));
    rate = w_select(w_below(sine, 0), w_negate(rate), rate);
    wide most_change = w_mul(gain, agents->interval);
    agents->turn_rate =
        w_min(w_max(rate, w_sub(agents->turn_rate, most_change)), w_add(agents->turn_rate, most_change));

    // The Cayley transform, which rotates by 2 * atan(half) with no trigonometry:
    // turned = forward * (1 - half^2) + right(forward) * 2 * half
    wide half = w_scale(w_mul(agents->turn_rate, agents->interval), 0.5f);
    wide2 turned =
        w2_add(w2_mul(forward, w_sub(w_splat(1), w_mul(half, half))), w2_mul(w2_right(forward), w_add(half, half)));
    agents->facing = wi_select(w_above(w_abs(half), 0), w2_pack(w2_normalize(turned)), agents->facing);
}

#endif
