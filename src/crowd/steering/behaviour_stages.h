// What an agent wants: every behaviour but personal space, which needs the neighbours. They run in rising order of
// facing priority, so the last to steer claims the facing.
#ifndef THRONG_CROWD_STEERING_BEHAVIOUR_STAGES_H
#define THRONG_CROWD_STEERING_BEHAVIOUR_STAGES_H

#include "crowd/steering/simd_batch.h"

// Metres inside the standoff point over which pressing falls by full strength.
#define PRESS_DEPTH 0.4f
// The speed at which an agent may reach its standoff point, in m/s.
#define ARRIVAL_SPEED 1.0f
// A wanderer slows within this many metres of its spot.
#define WANDER_SLOWING 0.5f
// A fighter slows within this many metres of where it will stand.
#define FOE_SLOWING 0.7f
// A holder stays put within the slack, and hurries back from beyond the slowing distance. Metres.
#define HOLD_SLACK 0.05f
#define HOLD_SLOWING 1.0f
// Metres from the preferred radius at which an orbit turns wholly into closing or opening.
#define ORBIT_BAND 2.0f
// Metres from the standoff point over which catch-up hands over to pressing.
#define CATCH_UP_FADE 2.0f
// A crowd that would fill a disc of more than this radius, in metres, fans out to this many times the radius of those
// who have settled, from this many such widths away, and turns aside by no more than this sine.
#define FAN_ONSET 7.0f
#define FAN_WIDTH 2.0f
#define FAN_LENGTH 2.5f
#define MOST_FAN_SINE 0.8f

FORCE_INLINE void contribute(const squad *squad, lanes *agents, behaviour behaviour, wide2 steering, wide2 facing)
{
    wide_mask steers = w_above(w2_dot(steering, steering), 0);
    agents->steering = w2_add(agents->steering, steering);
    agents->goal_facing = w2_select(steers, facing, agents->goal_facing);
    (void)behaviour;
    NOTE_VECTOR(squad, contributions[behaviour], steering);
    NOTE(squad, facing_source, steers ? (int32_t)behaviour : squad->trace->facing_source);
}

FORCE_INLINE wide2 offset_to_home(const squad *squad, const lanes *agents)
{
    wide_int x, z;
    gather_pairs(squad, agents, squad->crowd->agents.homes, &x, &z);
    return offset_to(agents, x, z);
}

static inline void wander(const squad *squad, lanes *agents, wide_mask idle)
{
    wide_mask starting = wm_and_not(idle, wi_has_bits(agents->flags, STEERING_WANDERING));
    for (uint32_t pending = squad->homes ? wm_to_bits(starting) : 0; pending; pending &= pending - 1) {
        const body *body = lane_body(squad, agents, lowest_set_bit(pending));
        squad->homes[body->index] = (ground_point){body->x, body->z};
    }
    const throng_idle_behaviour *settings = &squad->def->behaviour.idle;
    const uint32_t *salts = squad->crowd->salts;
    uint64_t period = (uint64_t)(1 / (settings->pace * squad->settings->timestep)) + 1, number = squad->step->number;
    wide phase =
        w_add_scalar(w_random(agents->index, salts[TRAIT_IDLE_PHASE]), (float)(number % period) / (float)period);
    wide_int leg = wi_add(wi_splat((int32_t)(uint32_t)(number / period)), wi_truncate(phase));
    wide_int key = wi_add(agents->index, wi_mul(leg, wi_splat(THRONG_MAX_AGENTS + 1)));
    wide2 spot = {w_add_scalar(w_random(key, salts[RANDOM_IDLE_X]), -0.5f),
                  w_add_scalar(w_random(key, salts[RANDOM_IDLE_Z]), -0.5f)};
    wide2 offset = w2_add(offset_to_home(squad, agents), w2_scale(spot, 1.414f * settings->leash_radius));
    // It stands for a while once it is there.
    wide_mask walking = wm_and(idle, w_above(w2_dot(offset, offset), WANDER_SLOWING * WANDER_SLOWING / 16));
    wide2 steering = w2_scale(w2_clamp_length(w2_scale(offset, 1 / WANDER_SLOWING), w_splat(1)), settings->weight);
    contribute(squad, agents, BEHAVIOUR_IDLE, w2_keep_if(walking, steering), w2_normalize(offset));
}

static inline void pull_to_group(const squad *squad, lanes *agents, wide_mask active)
{
    wide_int pull, follow;
    gather_pairs(squad, agents, squad->crowd->agents.perceptions, &pull, &follow);
    wide_mask full = wi_is(agents->tier, THRONG_LOD_FULL);
    wide2 steering =
        w2_keep_if(wm_and(active, full), w2_scale(w2_unpack(pull), squad->def->behaviour.group_pull.weight));
    contribute(squad, agents, BEHAVIOUR_GROUP_PULL, steering, w2_normalize(steering));
    NOTE(squad, skipped_by_lod, squad->trace->skipped_by_lod | (uint32_t)!full << BEHAVIOUR_GROUP_PULL);
}

static inline void catch_up(const squad *squad, lanes *agents, wide interest)
{
    const throng_catch_up_behaviour *settings = &squad->def->behaviour.catch_up;
    wide seconds = w_add_scalar(w_scale(agents->distance, settings->look_ahead_per_metre), settings->look_ahead);
    wide2 lead = w2_clamp_length(w2_mul(w2_splat(squad->goal->velocity), seconds), w_splat(settings->max_lead));
    wide2 aim = w2_add(agents->to_goal, lead), direction = w2_normalize(aim);
    wide strength = w_mul(interest, w_clamp(w_scale(agents->remaining, 1 / CATCH_UP_FADE), 0, 1));
    wide_mask cheap = wi_is(agents->tier, THRONG_LOD_CHEAP);
    wide_mask clear = way_is_clear(squad, agents, wm_and_not(w_above(strength, 0), cheap), aim, squad->def->radius);
    contribute(squad, agents, BEHAVIOUR_CATCH_UP,
               w2_keep_if(clear, w2_mul(direction, w_scale(strength, settings->weight))), direction);
    NOTE(squad, skipped_by_lod, squad->trace->skipped_by_lod | (uint32_t)cheap << BEHAVIOUR_CATCH_UP);
}

// A stream that ran straight into a settled crowd would grow it a tail. So on the last stretch each agent aims to one
// side of it by a share of its own, and spirals in.
static inline wide2 fan_out(const squad *squad, const lanes *agents, wide2 way)
{
    float radius = sqrtf(squad->goal->settled_area) * FAN_WIDTH;
    wide share = w_scale(w_add_scalar(w_random(agents->index, squad->crowd->salts[RANDOM_FAN_OUT]), -0.5f), 2);
    wide sine =
        w_clamp(w_div(w_scale(share, radius), w_at_least(agents->distance, 1e-3f)), -MOST_FAN_SINE, MOST_FAN_SINE);
    wide_mask on_last_stretch =
        wm_and(w_below(agents->distance, FAN_LENGTH * radius), w_above(w2_dot(way, agents->toward), 0.97f));
    sine = w_keep_if(on_last_stretch, w_mul(sine, w_sub(w_splat(1), agents->impatience)));
    return w2_add(w2_mul(way, w_sqrt(w_sub(w_splat(1), w_mul(sine, sine)))), w2_mul(w2_right(way), sine));
}

// Finds how far the standoff point is, and returns the way to it.
FORCE_INLINE wide2 find_standoff(const squad *squad, lanes *agents)
{
    const throng_approach_behaviour *approach = &squad->def->behaviour.approach;
    const goal *goal = squad->goal;
    wide2 way = agents->way;
    wide distance = agents->distance, standoff = w_zero();
    if (!goal->destination) {
        standoff = w_splat(goal->radius + squad->def->radius + approach->standoff);
        if (approach->turn_taking.enabled)
            standoff = w_select(wi_has_bits(agents->flags, STEERING_HAS_TURN), standoff,
                                w_add_scalar(standoff, approach->turn_taking.queue_distance));
        standoff = w_keep_if(wm_not(agents->no_route), standoff);
    }
    if (goal->destination && goal->settled_area > 0 && goal->crowd_area > FAN_ONSET * FAN_ONSET)
        way = fan_out(squad, agents, way);
    if (approach->trail > 0) {
        // Only on the straight: a route leads to the target itself.
        wide_mask straight = wm_and_not(w_above(w2_dot(way, agents->toward), 0.999f), agents->no_route);
        wide2 behind = w2_sub(agents->to_goal, w2_splat(vec2_scale(goal->velocity, approach->trail)));
        wide length = w2_length(behind);
        way = w2_select(straight, w2_normalize_by(behind, length), way);
        distance = w_select(straight, length, distance);
    }
    agents->remaining = w_sub(distance, standoff);
    agents->pressing = wm_and_not(w_below(w_abs(agents->remaining), approach->arrival_distance), agents->no_route);
    NOTE(squad, remaining, agents->remaining);
    NOTE_VECTOR(squad, to_standoff,
                w2_mul(agents->toward, w_add_scalar(w_negate(standoff), squad->trace->goal_distance)));
    return way;
}

FORCE_INLINE void approach(const squad *squad, lanes *agents, wide2 way, wide_mask active)
{
    const throng_behaviour_profile *profile = &squad->def->behaviour;
    float press = profile->approach.press_strength;
    wide slope = w_select(w_below(agents->remaining, 0), w_splat(1 / PRESS_DEPTH),
                          w_splat((1 - press) / profile->approach.arrival_distance));
    wide strength = w_clamp(w_add_scalar(w_mul(agents->remaining, slope), press), -1, 1);
    wide2 steering = w2_mul(way, w_mul(strength, agents->interest)), facing = agents->way;
    if (profile->awareness.follow_crowd) {
        wide_int pull, follow;
        gather_pairs(squad, agents, squad->crowd->agents.perceptions, &pull, &follow);
        agents->following =
            wm_and_not(active, wm_or(wi_has_bits(agents->status, STATUS_SEES_TARGET), wi_is(follow, 0)));
        steering = w2_select(agents->following, w2_unpack(follow), steering);
        facing = w2_select(agents->following, steering, facing);
    }
    contribute(squad, agents, BEHAVIOUR_APPROACH, w2_keep_if(active, w2_scale(steering, profile->approach.weight)),
               facing);
}

static inline void retreat(const squad *squad, lanes *agents, wide interest)
{
    const throng_retreat_behaviour *settings = &squad->def->behaviour.retreat;
    float per_metre = 1 / max_float(settings->stop_radius - settings->start_radius, 1e-3f);
    wide strength = w_clamp(w_scale(w_sub(w_splat(settings->stop_radius), agents->distance), per_metre), 0, 1);
    wide2 steering = w2_mul(agents->way, w_scale(w_mul(strength, interest), -settings->weight));
    contribute(squad, agents, BEHAVIOUR_RETREAT, steering, agents->toward);
}

static inline void orbit(const squad *squad, lanes *agents, wide interest)
{
    const throng_orbit_behaviour *settings = &squad->def->behaviour.orbit;
    wide_mask left = settings->direction == THRONG_ORBIT_PER_AGENT
                         ? w_below(w_random(agents->index, squad->crowd->salts[TRAIT_ORBIT_SIDE]), 0.5f)
                         : wm_splat(settings->direction == THRONG_ORBIT_LEFT);
    wide closing = w_clamp(w_scale(w_add_scalar(agents->distance, -settings->radius), 1 / ORBIT_BAND), -1, 1);
    wide circling = w_sqrt(w_sub(w_splat(1), w_mul(closing, closing)));
    wide2 steering = w2_add(w2_mul(agents->way, closing),
                            w2_mul(w2_right(agents->way), w_select(left, w_negate(circling), circling)));
    contribute(squad, agents, BEHAVIOUR_ORBIT, w2_mul(steering, w_scale(interest, settings->weight)), agents->way);
}

static inline void hold_position(const squad *squad, lanes *agents)
{
    wide2 offset = offset_to_home(squad, agents);
    wide distance = w2_length(offset);
    wide strength = w_keep_if(w_above(distance, HOLD_SLACK), w_at_most(w_scale(distance, 1 / HOLD_SLOWING), 1));
    agents->steering = w2_mul(w2_normalize_by(offset, distance), strength);
    NOTE_VECTOR(squad, control, agents->steering);
}

static inline void close_on_foe(const squad *squad, lanes *agents)
{
    wide_int x, z, distance, unused;
    GATHER_EXTRA(squad, agents, hostile_position, &x, &z);
    GATHER_EXTRA(squad, agents, hostile_stop_distance, &distance, &unused);
    wide2 offset = offset_to(agents, x, z);
    agents->goal_facing = w2_normalize(offset);
    agents->flags = wi_mask(agents->flags, ~(uint32_t)STEERING_WANDERING);
    if ((squad->status & STATUS_HOLDING) || !squad_runs(squad, BEHAVIOUR_APPROACH)) return;
    wide strength = w_clamp(w_scale(w_sub(w2_length(offset), w_from_bits(distance)), 1 / FOE_SLOWING), 0, 1);
    contribute(squad, agents, BEHAVIOUR_APPROACH,
               w2_mul(agents->goal_facing, w_scale(strength, squad->def->behaviour.approach.weight)),
               agents->goal_facing);
}

FORCE_INLINE void pursue(const squad *squad, lanes *agents)
{
    const goal *goal = squad->goal;
    wide_mask active = wm_not(wi_has_bits(agents->status, STATUS_SETTLED));
    if (goal && squad->def->behaviour.stay_without_route) active = wm_and_not(active, agents->no_route);
    wide2 way = goal ? find_standoff(squad, agents) : w2_zero();
    if (squad_runs(squad, BEHAVIOUR_IDLE)) {
        wide_mask idle = wm_and_not(active, wm_or(w_above(agents->interest, 0), is_unwatched(squad, agents)));
        idle = wm_and_not(idle, wi_is(flags_field(agents, STEERING_STATE_SHIFT), THRONG_STATE_FOLLOWING_CROWD));
        if (squad->status & STATUS_EXTERNAL_STEERING) idle = wm_splat(false);
        if (wm_any(idle)) wander(squad, agents, idle);
        agents->flags = wi_put_flag(agents->flags, STEERING_WANDERING, idle);
    }
    if (squad_runs(squad, BEHAVIOUR_GROUP_PULL)) pull_to_group(squad, agents, active);
    if (!goal) return;
    wide interest = w_keep_if(wm_and_not(active, agents->no_route), agents->interest);
    if (squad_runs(squad, BEHAVIOUR_CATCH_UP)) catch_up(squad, agents, interest);
    if (squad_runs(squad, BEHAVIOUR_APPROACH)) approach(squad, agents, way, active);
    if (goal->destination) return;
    if (squad_runs(squad, BEHAVIOUR_RETREAT)) retreat(squad, agents, interest);
    if (squad_runs(squad, BEHAVIOUR_ORBIT)) orbit(squad, agents, interest);
}

FORCE_INLINE void decide(const squad *squad, lanes *agents)
{
    agents->steering = agents->goal_facing = w2_zero();
    if (UNLIKELY(squad->status & STATUS_FIGHTING)) close_on_foe(squad, agents);
    if (squad->status & STATUS_HOLDING)
        hold_position(squad, agents);
    else if (!(squad->status & STATUS_FIGHTING))
        pursue(squad, agents);
    if (squad->status & STATUS_EXTERNAL_STEERING) {
        wide_int x, z;
        gather_pairs(squad, agents, squad->crowd->agents.external_steering, &x, &z);
        wide2 external = {w_from_bits(x), w_from_bits(z)};
        agents->steering = w2_add(agents->steering, external);
        NOTE(squad, control, vec2_add(squad->trace->control, (vec2){external.x, external.z}));
    }

    wide length = w2_length(agents->steering);
    agents->direction = w2_normalize_by(agents->steering, length);
    agents->strength = w_keep_if(w_above(length, 1e-6f), w_at_most(length, 1));
    agents->steering = w2_mul(agents->direction, agents->strength);
    agents->wanted_speed =
        w_mul(agents->strength, w_at_most(w_mul(agents->max_speed, agents->speed_multiplier), SPEED_LIMIT));
    if (!squad->goal) return;
    // Close no faster than critical damping allows, or a fast agent would overshoot.
    wide response = draw(squad, agents, squad->def->movement.steering_response, TRAIT_RESPONSE);
    wide closing = w_add_scalar(w_mul(w_at_least(agents->remaining, 0), w_scale(response, 0.25f)), ARRIVAL_SPEED);
    wide_mask inward = w_above(w2_dot(agents->direction, agents->way), 0.9f);
    agents->wanted_speed = w_select(inward, w_min(agents->wanted_speed, closing), agents->wanted_speed);
}

#endif
