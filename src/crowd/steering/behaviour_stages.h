// The steering behaviours, after Reynolds, "Steering behaviors for autonomous characters" (1999). Each adds a weighted
// vector to the agent's steering, where a length of 1 asks for max speed. They run in rising order of facing priority,
// so the last one that steers decides what the agent faces. Personal space needs the neighbours, and is in avoidance.h.
#ifndef THRONG_CROWD_STEERING_BEHAVIOUR_STAGES_H
#define THRONG_CROWD_STEERING_BEHAVIOUR_STAGES_H

#include "crowd/steering/detour_stage.h"
#include "crowd/steering/order_stage.h"
#include "crowd/steering/passing.h"

// Metres inside the standoff point over which pressing falls by full strength.
#define PRESS_DEPTH 0.4f
// The speed at which an agent may reach its standoff point, in m/s.
#define ARRIVAL_SPEED 1.0f
// A wanderer slows within this many metres of its spot.
#define WANDER_SLOWING 0.5f
// An agent that holds a position stays put within the slack of it, and returns at full speed from beyond the slowing
// distance. Both are in metres.
#define HOLD_SLACK 0.05f
#define HOLD_SLOWING 1.0f
// Metres from the preferred radius at which an orbit turns wholly into closing or opening.
#define ORBIT_BAND 2.0f
// Metres from the standoff point over which catch-up hands over to pressing.
#define CATCH_UP_FADE 2.0f
// The half width of the fan, in radii of the disc that the settled agents fill.
#define FAN_WIDTH 2.0f
// The distance from the destination at which the fan begins, in half widths.
#define FAN_LENGTH 2.5f
// The sine of the largest angle by which fanning out turns an agent.
#define MAX_FAN_SINE 0.8f

// A displaced agent is back within this many metres of its home.
#define RETURN_SLACK 0.1f
// The agents of a crowd weave along a route if it would fill a disc of more than this radius, in metres.
#define WEAVE_ONSET 2.0f
// The tangent of the largest angle by which an agent weaves, and the shortest length of a wave in metres. The longest
// is twice that.
#define WEAVE_TANGENT 0.35f
#define WEAVE_LENGTH 22.0f
// An agent does not weave below this share of its max speed, so that it aims true in a queue or at a door.
#define WEAVE_PACE 0.6f
// Weaving fades out between twice this many metres from the goal, and this many.
#define WEAVE_END 6.0f

// Adds a behaviour's weighted steering. Where that is not zero, `facing` becomes the direction that the agent faces.
FORCE_INLINE void add_steering(const simd_batch *batch, agent_lanes *agents, throng_behaviour behaviour, wide2 steering,
                               wide2 facing)
{
    wide_mask steers = w_above(w2_dot(steering, steering), 0);
    agents->steering = w2_add(agents->steering, steering);
    agents->goal_facing = w2_select(steers, facing, agents->goal_facing);
    (void)behaviour;
    TRACE_VECTOR(batch, contributions[behaviour], steering);
    TRACE(batch, facing_source, steers ? (int32_t)behaviour : batch->trace->facing_source);
}

// Walks idle agents from one random spot to the next, in a square round the place where they fell idle.
static inline void wander(const simd_batch *batch, agent_lanes *agents, wide_mask idle)
{
    set_homes(batch, agents, wm_and_not(idle, wi_has_bits(agents->flags, STEERING_WANDERING)));
    const throng_idle_behaviour *settings = &batch->def->behaviour.idle;
    const uint32_t *salts = batch->crowd->salts;
    uint64_t period = (uint64_t)(1 / (settings->pace * batch->settings->timestep)) + 1, number = batch->step->number;
    // Each agent changes its spot once a period, at a phase of its own:
    // leg = floor(step number / period + random(index)); spot = random(index, leg) - 0.5
    wide phase =
        w_add_scalar(w_random(agents->index, salts[TRAIT_IDLE_PHASE]), (float)(number % period) / (float)period);
    wide_int leg = wi_add(wi_splat((int32_t)(uint32_t)(number / period)), wi_truncate(phase));
    wide_int key = wi_add(agents->index, wi_mul(leg, wi_splat(THRONG_MAX_AGENTS + 1)));
    wide2 spot = {w_add_scalar(w_random(key, salts[RANDOM_IDLE_X]), -0.5f),
                  w_add_scalar(w_random(key, salts[RANDOM_IDLE_Z]), -0.5f)};
    wide2 offset = w2_add(offset_to_home(batch, agents), w2_scale(spot, 1.414f * settings->leash_radius));
    // An agent stands once it is within a quarter of the slowing distance.
    wide_mask walking = wm_and(idle, w_above(w2_dot(offset, offset), WANDER_SLOWING * WANDER_SLOWING / 16));
    // steering = limit(offset / WANDER_SLOWING, 1) * weight
    wide2 steering = w2_scale(w2_clamp_length(w2_scale(offset, 1 / WANDER_SLOWING), w_splat(1)), settings->weight);
    add_steering(batch, agents, THRONG_BEHAVIOUR_IDLE, w2_keep_if(walking, steering), w2_normalize(offset));
}

// Steers toward the mean position of the nearby group, which perception.c has found. Only the full tier does.
static inline void pull_to_group(const simd_batch *batch, agent_lanes *agents, wide_mask active)
{
    wide_int pull, follow;
    gather_pairs(batch, agents, batch->crowd->agents.perceptions, &pull, &follow);
    wide_mask full = wi_is(agents->tier, THRONG_LOD_FULL);
    wide2 steering =
        w2_keep_if(wm_and(active, full), w2_scale(w2_unpack(pull), batch->def->behaviour.group_pull.weight));
    add_steering(batch, agents, THRONG_BEHAVIOUR_GROUP_PULL, steering, w2_normalize(steering));
    TRACE(batch, skipped_by_lod, batch->trace->skipped_by_lod | (uint32_t)!full << THRONG_BEHAVIOUR_GROUP_PULL);
}

// Steers at where a moving target will be, unless a wall is in the way. The cheap tier does not.
static inline void catch_up(const simd_batch *batch, agent_lanes *agents, wide awareness)
{
    const throng_catch_up_behaviour *settings = &batch->def->behaviour.catch_up;
    // aim = to_goal + limit(goal velocity * (look_ahead + distance * look_ahead_per_metre), max_lead)
    wide seconds = w_add_scalar(w_scale(agents->distance, settings->look_ahead_per_metre), settings->look_ahead);
    wide2 lead = w2_clamp_length(w2_mul(w2_splat(batch->goal->velocity), seconds), w_splat(settings->max_lead));
    wide2 aim = w2_add(agents->to_goal, lead), direction = w2_normalize(aim);
    // strength = awareness * clamp(standoff_distance / CATCH_UP_FADE, 0, 1)
    wide strength = w_mul(awareness, w_clamp(w_scale(agents->standoff_distance, 1 / CATCH_UP_FADE), 0, 1));
    wide_mask cheap = wi_is(agents->tier, THRONG_LOD_CHEAP);
    wide_mask clear = way_is_clear(batch, agents, wm_and_not(w_above(strength, 0), cheap), aim, agents->shape.radius);
    add_steering(batch, agents, THRONG_BEHAVIOUR_CATCH_UP,
                 w2_keep_if(clear, w2_mul(direction, w_scale(strength, settings->weight))), direction);
    TRACE(batch, skipped_by_lod, batch->trace->skipped_by_lod | (uint32_t)cheap << THRONG_BEHAVIOUR_CATCH_UP);
}

// Turns the direction aside on the last stretch to a destination, by a random share for each agent, so that the crowd
// spirals in from all sides. A stream that ran straight into the settled agents would give their disc a tail.
static inline wide2 fan_out(const simd_batch *batch, const agent_lanes *agents, wide2 direction)
{
    float radius = sqrtf(batch->goal->settled_area) * FAN_WIDTH;
    // sine = clamp(random(-1, 1) * radius / distance, -MAX_FAN_SINE, MAX_FAN_SINE) * (1 - impatience)
    wide share = w_scale(w_add_scalar(w_random(agents->index, batch->crowd->salts[RANDOM_FAN_OUT]), -0.5f), 2);
    wide sine =
        w_clamp(w_div(w_scale(share, radius), w_at_least(agents->distance, 1e-3f)), -MAX_FAN_SINE, MAX_FAN_SINE);
    wide_mask on_last_stretch = wm_and(w_below(agents->distance, FAN_LENGTH * radius),
                                       w_above(w2_dot(direction, agents->goal_direction), 0.97f));
    sine = w_keep_if(on_last_stretch, w_mul(sine, w_sub(w_splat(1), agents->impatience)));
    // direction * sqrt(1 - sine^2) + right(direction) * sine
    return w2_add(w2_mul(direction, w_sqrt(w_sub(w_splat(1), w_mul(sine, sine)))), w2_mul(w2_right(direction), sine));
}

// Turns the direction from side to side along a route, on a slow wave of each agent's own. Shortest routes all merge at
// the first corner, so without it a crowd would walk every street in single file along one wall.
static inline wide2 weave(const simd_batch *batch, const agent_lanes *agents, wide2 direction)
{
    // phase = fraction(distance * lerp(0.5, 1, random) / WEAVE_LENGTH + 64 * random) * 2 - 1
    wide random = w_random(agents->index, batch->crowd->salts[RANDOM_FAN_OUT] + 1);
    wide waves = w_add(w_mul(w_at_most(agents->distance, 1e6f), w_scale(w_add_scalar(random, 1), 0.5f / WEAVE_LENGTH)),
                       w_scale(random, 64));
    wide phase = w_add_scalar(w_scale(w_sub(waves, w_from_int(wi_truncate(waves))), 2), -1);
    // Two parabolas stand in for a sine: tangent = WEAVE_TANGENT * 4 * phase * (1 - |phase|) * fade
    wide pace = w_div(w2_dot(agents->velocity, direction),
                      w_at_least(w_mul(agents->max_speed, agents->speed_multiplier), 1e-3f));
    wide fade = w_mul(w_clamp(w_add_scalar(w_scale(agents->distance, 1 / WEAVE_END), -1), 0, 1),
                      w_clamp(w_scale(w_add_scalar(pace, -WEAVE_PACE), 4), 0, 1));
    wide tangent = w_mul(w_mul(phase, w_sub(w_splat(1), w_abs(phase))), w_scale(fade, 4 * WEAVE_TANGENT));
    return w2_select(agents->on_route, w2_normalize(w2_add(direction, w2_mul(w2_right(direction), tangent))),
                     direction);
}

static inline bool goal_is_moving(const goal *goal) { return goal->velocity.x != 0 || goal->velocity.z != 0; }

// The speed at which the goal draws away along each agent's route, in m/s, or 0.
FORCE_INLINE wide receding_speed(const simd_batch *batch, const agent_lanes *agents)
{
    return w_keep_if(wm_not(agents->no_route),
                     w_at_least(w2_dot(w2_splat(batch->goal->velocity), agents->route_direction), 0));
}

// Sets the distance to the standoff point, where the agent wants to stop, and returns the direction toward it.
FORCE_INLINE wide2 find_standoff(const simd_batch *batch, agent_lanes *agents)
{
    const throng_approach_behaviour *approach = &batch->def->behaviour.approach;
    const goal *goal = batch->goal;
    wide2 direction = agents->route_direction;
    wide distance = agents->distance, standoff = w_zero();
    if (!goal->destination) {
        standoff = w_add_scalar(agents->shape.radius, goal->radius + approach->standoff);
        if (approach->turn_taking.enabled)
            standoff = w_select(wi_has_bits(agents->flags, STEERING_HAS_TURN), standoff,
                                w_add_scalar(standoff, approach->turn_taking.queue_distance));
        standoff = w_keep_if(wm_not(agents->no_route), standoff);
    }
    if (goal->destination && goal->settled_area > 0 && goal->crowd_area > LARGE_CROWD_RADIUS * LARGE_CROWD_RADIUS)
        direction = fan_out(batch, agents, direction);
    if (goal->crowd_area > WEAVE_ONSET * WEAVE_ONSET && wm_any(agents->on_route))
        direction = weave(batch, agents, direction);
    if (approach->trail > 0) {
        // The point trails the target only while the way is straight, since a route leads to the target itself.
        wide_mask straight = wm_and_not(w_above(w2_dot(direction, agents->goal_direction), 0.999f), agents->no_route);
        wide2 behind = w2_sub(agents->to_goal, w2_splat(vec2_scale(goal->velocity, approach->trail)));
        wide length = w2_length(behind);
        direction = w2_select(straight, w2_normalize_by(behind, length), direction);
        distance = w_select(straight, length, distance);
    }
    agents->standoff_distance = w_sub(distance, standoff);
    agents->pressing =
        wm_and_not(w_below(w_abs(agents->standoff_distance), approach->arrival_distance), agents->no_route);
    TRACE(batch, remaining, agents->standoff_distance);
    TRACE_VECTOR(batch, to_standoff,
                 w2_mul(agents->goal_direction, w_add_scalar(w_negate(standoff), batch->trace->goal_distance)));
    return direction;
}

// Steers to the standoff point and presses on it, or follows the crowd when the target is out of sight.
FORCE_INLINE void approach(const simd_batch *batch, agent_lanes *agents, wide2 direction, wide_mask active)
{
    const throng_behaviour_profile *profile = &batch->def->behaviour;
    float press = profile->approach.press_strength;
    // strength = clamp(press + standoff_distance * slope, -1, 1), which is 1 at the arrival distance
    wide slope = w_select(w_below(agents->standoff_distance, 0), w_splat(1 / PRESS_DEPTH),
                          w_splat((1 - press) / profile->approach.arrival_distance));
    wide strength = w_add_scalar(w_mul(agents->standoff_distance, slope), press);
    // Keeping up with prey that draws away takes its speed in addition, or the agent would trail out of reach.
    if (goal_is_moving(batch->goal))
        strength = w_add(strength, w_div(receding_speed(batch, agents),
                                         w_at_least(w_mul(agents->max_speed, agents->speed_multiplier), 1e-3f)));
    strength = w_clamp(strength, -1, 1);
    wide2 steering = w2_mul(direction, w_mul(strength, agents->effective_awareness)), facing = agents->route_direction;
    if (profile->awareness.follow_crowd) {
        wide_int pull, follow;
        gather_pairs(batch, agents, batch->crowd->agents.perceptions, &pull, &follow);
        agents->following =
            wm_and_not(active, wm_or(wi_has_bits(agents->status, STATUS_SEES_TARGET), wi_is(follow, 0)));
        steering = w2_select(agents->following, w2_unpack(follow), steering);
        facing = w2_select(agents->following, steering, facing);
    }
    add_steering(batch, agents, THRONG_BEHAVIOUR_APPROACH,
                 w2_keep_if(active, w2_scale(steering, profile->approach.weight)), facing);
}

// Steers away from a target that is too near, while facing it.
static inline void retreat(const simd_batch *batch, agent_lanes *agents, wide awareness)
{
    const throng_retreat_behaviour *settings = &batch->def->behaviour.retreat;
    float per_metre = 1 / max_float(settings->stop_radius - settings->start_radius, 1e-3f);
    // strength = clamp((stop_radius - distance) / (stop_radius - start_radius), 0, 1)
    wide strength = w_clamp(w_scale(w_sub(w_splat(settings->stop_radius), agents->distance), per_metre), 0, 1);
    wide2 steering = w2_mul(agents->route_direction, w_scale(w_mul(strength, awareness), -settings->weight));
    add_steering(batch, agents, THRONG_BEHAVIOUR_RETREAT, steering, agents->goal_direction);
}

// Circles the target at the preferred radius.
static inline void orbit(const simd_batch *batch, agent_lanes *agents, wide awareness)
{
    const throng_orbit_behaviour *settings = &batch->def->behaviour.orbit;
    wide_mask left = settings->direction == THRONG_ORBIT_PER_AGENT
                         ? w_below(w_random(agents->index, batch->crowd->salts[TRAIT_ORBIT_SIDE]), 0.5f)
                         : wm_splat(settings->direction == THRONG_ORBIT_LEFT);
    // closing = clamp((distance - radius) / ORBIT_BAND, -1, 1)
    // steering = route * closing + right(route) * side * sqrt(1 - closing^2)
    wide closing = w_clamp(w_scale(w_add_scalar(agents->distance, -settings->radius), 1 / ORBIT_BAND), -1, 1);
    wide circling = w_sqrt(w_sub(w_splat(1), w_mul(closing, closing)));
    wide2 steering = w2_add(w2_mul(agents->route_direction, closing),
                            w2_mul(w2_right(agents->route_direction), w_select(left, w_negate(circling), circling)));
    add_steering(batch, agents, THRONG_BEHAVIOUR_ORBIT, w2_mul(steering, w_scale(awareness, settings->weight)),
                 agents->route_direction);
}

// Steers back to the position that the agent holds, in place of all the behaviours.
static inline void hold_position(const simd_batch *batch, agent_lanes *agents)
{
    wide2 offset = offset_to_home(batch, agents);
    wide distance = w2_length(offset);
    // strength = distance > HOLD_SLACK ? min(distance / HOLD_SLOWING, 1) : 0
    wide strength = w_keep_if(w_above(distance, HOLD_SLACK), w_at_most(w_scale(distance, 1 / HOLD_SLOWING), 1));
    agents->steering = w2_mul(w2_normalize_by(offset, distance), strength);
    TRACE_VECTOR(batch, control, agents->steering);
}

// Steers the agents that have made way for a friend back to their places, once it has passed. They give up when they
// run out of patience, since another may stand there by now.
static inline void return_home(const simd_batch *batch, agent_lanes *agents)
{
    wide2 offset = offset_to_home(batch, agents);
    wide distance = w2_length(offset);
    wide_mask is_back = wm_and_not(w_below(distance, RETURN_SLACK), w_above(agents->squeeze, 0));
    wide_mask ends = wm_or(wm_or(is_back, is_out_of_patience(agents)),
                           wm_or(wm_not(is_standing(agents->status)), wi_has_bits(agents->flags, STEERING_WANDERING)));
    wide_mask returns = wm_and_not(wi_has_bits(agents->flags, STEERING_DISPLACED), ends);
    agents->flags = wi_put_flag(agents->flags, STEERING_DISPLACED, returns);
    // strength = min(distance / HOLD_SLOWING, 1)
    wide strength = w_keep_if(returns, w_at_most(w_scale(distance, 1 / HOLD_SLOWING), 1));
    wide2 steering = w2_mul(w2_normalize_by(offset, distance), strength);
    agents->steering = w2_add(agents->steering, steering);
    TRACE_VECTOR(batch, control, steering);
}

// Faces the hostile that the agent fights, and goes straight for it unless the agent holds position.
static inline void approach_hostile(const simd_batch *batch, agent_lanes *agents)
{
    wide_int x, z, distance, unused;
    GATHER_EXTRA(batch, agents, hostile_position, &x, &z);
    GATHER_EXTRA(batch, agents, hostile_stop_distance, &distance, &unused);
    wide2 offset = offset_to(agents, x, z);
    agents->goal_facing = w2_normalize(offset);
    agents->flags = wi_mask(agents->flags, ~(uint32_t)STEERING_WANDERING);
    if ((batch->status & STATUS_HOLDING) || !batch_runs(batch, THRONG_BEHAVIOUR_APPROACH)) return;
    // strength = clamp((|offset| - stop distance) / HOSTILE_SLOWING, 0, 1)
    wide strength = w_clamp(w_scale(w_sub(w2_length(offset), w_from_bits(distance)), 1 / HOSTILE_SLOWING), 0, 1);
    add_steering(batch, agents, THRONG_BEHAVIOUR_APPROACH,
                 w2_mul(agents->goal_facing, w_scale(strength, batch->def->behaviour.approach.weight)),
                 agents->goal_facing);
}

// Steers as a formation or a victim guides the agent, in place of all the behaviours. It counts as approach.
static NO_INLINE void follow_guidance(const simd_batch *batch, agent_lanes *agents)
{
    wide2 facing, steering = guided_steering(batch, agents, &facing);
    if (batch_runs(batch, THRONG_BEHAVIOUR_APPROACH))
        add_steering(batch, agents, THRONG_BEHAVIOUR_APPROACH, steering, facing);
    agents->goal_facing = facing;
}

// Runs the behaviours of agents that neither fight nor hold position.
FORCE_INLINE void run_behaviours(const simd_batch *batch, agent_lanes *agents)
{
    const goal *goal = batch->goal;
    wide_mask active = wm_not(wi_has_bits(agents->status, STATUS_SETTLED));
    if (goal && batch->def->behaviour.stay_without_route) active = wm_and_not(active, agents->no_route);
    wide2 direction = goal ? find_standoff(batch, agents) : w2_zero();
    if (batch_runs(batch, THRONG_BEHAVIOUR_IDLE)) {
        wide_mask idle =
            wm_and_not(active, wm_or(w_above(agents->effective_awareness, 0), is_far_from_interest(batch, agents)));
        idle = wm_and_not(idle, wi_is(flags_field(agents, STEERING_STATE_SHIFT), THRONG_STATE_FOLLOWING_CROWD));
        if (batch->status & STATUS_EXTERNAL_STEERING) idle = wm_splat(false);
        if (wm_any(idle)) wander(batch, agents, idle);
        agents->flags = wi_put_flag(agents->flags, STEERING_WANDERING, idle);
    }
    if (batch_runs(batch, THRONG_BEHAVIOUR_GROUP_PULL)) pull_to_group(batch, agents, active);
    if (!goal) return;
    wide awareness = w_keep_if(wm_and_not(active, agents->no_route), agents->effective_awareness);
    if (batch_runs(batch, THRONG_BEHAVIOUR_CATCH_UP)) catch_up(batch, agents, awareness);
    if (batch_runs(batch, THRONG_BEHAVIOUR_APPROACH)) approach(batch, agents, direction, active);
    if (goal->destination) return;
    if (batch_runs(batch, THRONG_BEHAVIOUR_RETREAT)) retreat(batch, agents, awareness);
    if (batch_runs(batch, THRONG_BEHAVIOUR_ORBIT)) orbit(batch, agents, awareness);
}

// Sums the behaviours and the game's own steering, and sets the direction and the speed that each agent wants.
FORCE_INLINE void choose_steering(const simd_batch *batch, agent_lanes *agents)
{
    agents->steering = agents->goal_facing = w2_zero();
    if (UNLIKELY(batch->order != NULL)) match_pace(batch->order, agents);
    if (UNLIKELY(batch->status & STATUS_FIGHTING)) approach_hostile(batch, agents);
    if (batch->status & STATUS_HOLDING)
        hold_position(batch, agents);
    else if (UNLIKELY(batch->order && order_guides_followers(batch->order)))
        follow_guidance(batch, agents);
    else if (!(batch->status & STATUS_FIGHTING))
        run_behaviours(batch, agents);
    if (UNLIKELY(wm_any(wi_has_bits(agents->flags, STEERING_DISPLACED)))) return_home(batch, agents);
    if (batch->status & STATUS_EXTERNAL_STEERING) {
        wide_int x, z;
        gather_pairs(batch, agents, batch->crowd->agents.external_steering, &x, &z);
        wide2 external = {w_from_bits(x), w_from_bits(z)};
        agents->steering = w2_add(agents->steering, external);
        TRACE(batch, control, vec2_add(batch->trace->control, (vec2){external.x, external.z}));
    }

    wide length = w2_length(agents->steering);
    agents->direction = w2_normalize_by(agents->steering, length);
    agents->strength = w_keep_if(w_above(length, 1e-6f), w_at_most(length, 1));
    if (UNLIKELY(wm_any(wi_has_bits(agents->flags, STEERING_DETOURING)))) follow_detours(batch, agents);
    agents->steering = w2_mul(agents->direction, agents->strength);
    // wanted_speed = strength * min(max_speed * speed_multiplier, SPEED_LIMIT)
    agents->wanted_speed =
        w_mul(agents->strength, w_at_most(w_mul(agents->max_speed, agents->speed_multiplier), SPEED_LIMIT));
    if (!batch->goal) return;
    if (UNLIKELY(batch->order != NULL)) face_as_ordered(batch->order, agents);
    // An agent closes no faster than critical damping allows, or a fast one would overshoot:
    // closing = max(standoff_distance, 0) * response / 4 + ARRIVAL_SPEED
    wide response = trait_value(batch, agents, TRAIT_RESPONSE);
    wide closing =
        w_add_scalar(w_mul(w_at_least(agents->standoff_distance, 0), w_scale(response, 0.25f)), ARRIVAL_SPEED);
    if (goal_is_moving(batch->goal)) closing = w_add(closing, receding_speed(batch, agents));
    wide_mask inward = w_above(w2_dot(agents->direction, agents->route_direction), 0.9f);
    agents->wanted_speed = w_select(inward, w_min(agents->wanted_speed, closing), agents->wanted_speed);
}

#endif
