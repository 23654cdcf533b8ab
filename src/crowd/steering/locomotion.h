// From the velocity that an agent tries for to the one that it gets, and the way that it faces.
#ifndef THRONG_CROWD_STEERING_LOCOMOTION_H
#define THRONG_CROWD_STEERING_LOCOMOTION_H

#include "crowd/steering/contacts.h"

// Slower than this, in m/s, is at rest. It keeps a decaying velocity from going denormal.
#define REST_SPEED 1e-4f
// How many times faster an agent responds when it slows for another.
#define YIELDING_RESPONSE 2.0f
// Steering below this share of max speed is too weak to turn a body.
#define FACING_STEERING 0.15f
// With no steering, only a free flight above this share of max speed turns it.
#define FACING_FLIGHT 0.75f
// Radians that are not worth turning.
#define FACING_SLACK 2e-4f

FORCE_INLINE wide2 snap_to_rest(wide2 velocity)
{
    return w2_keep_if(w_above(w2_dot(velocity, velocity), REST_SPEED * REST_SPEED), velocity);
}

FORCE_INLINE void accelerate(const squad *squad, lanes *agents)
{
    const throng_movement_profile *movement = &squad->def->movement;
    // Backward Euler, which is stable at any interval.
    wide response = w_mul(draw(squad, agents, movement->steering_response, TRAIT_RESPONSE), agents->seconds);
    response = w_select(agents->yielding, w_scale(response, YIELDING_RESPONSE), response);
    response = w_div(response, w_add_scalar(response, 1));
    agents->smoothed_steering = w_lerp(agents->smoothed_steering, agents->strength, response);

    wide speed = w2_length(agents->velocity);
    wide_mask steers = wm_or(w_above(agents->wanted_speed, 0), w_above(w2_dot(agents->drive, agents->drive), 0));
    wide2 steered = w2_add(agents->velocity, w2_mul(w2_sub(agents->drive, agents->velocity), response));
    wide change = w_select(steers, draw(squad, agents, movement->acceleration, TRAIT_ACCELERATION),
                           w_negate(draw(squad, agents, movement->braking, TRAIT_BRAKING)));
    change = w_select(wi_has_bits(agents->flags, STEERING_KNOCKED_BACK), w_splat(0), change);
    wide most = w_at_least(w_add(speed, w_mul(change, agents->seconds)), 0);
    wide2 velocity = w2_clamp_length(w2_select(steers, steered, agents->velocity), most);

    wide2 pushed = w2_add(velocity, w2_mul(agents->shift, w_div(w_splat(1), agents->seconds)));
    wide limit = contact_speed_limit(agents);
    if (UNLIKELY(wm_any(w_less(w_mul(limit, limit), w2_dot(pushed, pushed))))) {
        wide_mask too_fast = w_less(w_mul(limit, limit), w2_dot(pushed, pushed));
        pushed = w2_select(too_fast, w2_clamp_length(pushed, w_max(limit, w2_length(velocity))), pushed);
    }
    agents->velocity = snap_to_rest(pushed);
    agents->heading = w2_pack(agents->steering);
    NOTE_VECTOR(squad, steering,
                w2_scale(agents->drive, 1 / max_float(agents->max_speed * agents->speed_multiplier, 1e-6f)));
}

// The final steering, else what the behaviours wanted, else the real velocity. None of them when it is mere jostling.
FORCE_INLINE wide2 movement_direction(const squad *squad, const lanes *agents)
{
    // One that holds its place steps back to it without turning round, unless it is far.
    wide_mask wants = w_above(agents->strength, squad->status & STATUS_HOLDING ? 0.99f : 0);
    wide least = w_scale(w_mul(agents->max_speed, agents->speed_multiplier), FACING_STEERING);
    wide_mask driving = w_less(w_mul(least, least), w2_dot(agents->drive, agents->drive));
    wide flight = w_at_least(w_scale(agents->max_speed, FACING_FLIGHT), 1);
    wide_mask flying =
        wm_and_not(w_less(w_mul(flight, flight), w2_dot(agents->velocity, agents->velocity)), agents->touched);
    return w2_normalize(
        w2_select(wants, w2_select(driving, agents->drive, agents->direction), w2_keep_if(flying, agents->velocity)));
}

FORCE_INLINE wide2 desired_facing(const squad *squad, const lanes *agents)
{
    const throng_movement_profile *profile = &squad->def->movement;
    wide2 goal = agents->goal_facing, movement = movement_direction(squad, agents);
    // Each stands in for the other when that is missing.
    float goal_weight =
        profile->orientation == THRONG_FACE_BLEND ? profile->goal_weight : profile->orientation == THRONG_FACE_GOAL;
    float movement_weight = profile->orientation == THRONG_FACE_BLEND ? profile->velocity_weight
                                                                      : profile->orientation == THRONG_FACE_VELOCITY;
    wide2 blend = w2_add(w2_scale(goal, goal_weight), w2_scale(movement, movement_weight));
    wide2 desired = w2_normalize(w2_select(w_above(w2_dot(blend, blend), 1e-6f), blend, w2_add(goal, movement)));
    NOTE_VECTOR(squad, goal_facing, goal);
    NOTE_VECTOR(squad, movement_direction, movement);
    NOTE_VECTOR(squad, desired_facing, desired);
    return desired;
}

FORCE_INLINE void turn(const squad *squad, lanes *agents)
{
    const throng_movement_profile *profile = &squad->def->movement;
    wide2 forward = w2_unpack(agents->facing), desired = desired_facing(squad, agents);
    // The sine stands in for the angle, and goes on rising past a quarter turn. It is never too large, so never
    // overshoots.
    wide sine = w2_cross(forward, desired);
    wide angle = w_select(w_below(w2_dot(forward, desired), 0), w_sub(w_splat(2), w_abs(sine)), w_abs(sine));
    angle = w_keep_if(w_above(angle, FACING_SLACK), angle);

    wide top = w_scale(draw(squad, agents, profile->max_turn_speed_deg, TRAIT_TURN_SPEED), RADIANS_PER_DEGREE);
    wide gain =
        w_scale(draw(squad, agents, profile->max_turn_acceleration_deg, TRAIT_TURN_ACCELERATION), RADIANS_PER_DEGREE);
    // No faster than it can stop from, with room to spare.
    wide rate = w_min(w_min(top, w_sqrt(w_mul(gain, angle))), w_div(angle, agents->seconds));
    rate = w_select(w_below(sine, 0), w_negate(rate), rate);
    wide most_change = w_mul(gain, agents->seconds);
    agents->turn_rate =
        w_min(w_max(rate, w_sub(agents->turn_rate, most_change)), w_add(agents->turn_rate, most_change));

    // The Cayley transform: a rotation by twice the arc tangent of `half`.
    wide half = w_scale(w_mul(agents->turn_rate, agents->seconds), 0.5f);
    wide2 turned =
        w2_add(w2_mul(forward, w_sub(w_splat(1), w_mul(half, half))), w2_mul(w2_right(forward), w_add(half, half)));
    agents->facing = wi_select(w_above(w_abs(half), 0), w2_pack(w2_normalize(turned)), agents->facing);
}

#endif
