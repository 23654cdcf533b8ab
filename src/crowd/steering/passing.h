// Getting past strangers, which strangers.h defines. An agent that is held up among them squeezes harder, which eases
// in and out so that nobody shakes. Friends who stand idle step aside for it, and then go back.
#ifndef THRONG_CROWD_STEERING_PASSING_H
#define THRONG_CROWD_STEERING_PASSING_H

#include "crowd/steering/strangers.h"

// Shares of its wanted speed that a stranger's body cannot take from an agent: always, and in addition at full squeeze.
#define PASSING_SPEED 0.15f
#define SQUEEZING_SPEED 0.2f
// A standing friend cannot take this further share either.
#define PAST_STANDING_SPEED 0.3f
// While an agent squeezes, its drive exceeds its speed by at most this share of its wanted speed.
#define GENTLE_GAIN 0.13f
// An agent squeezes harder while it makes less than this share of its wanted speed.
#define SQUEEZE_BELOW_SPEED 0.18f
// An agent squeezes at least this hard when a stranger is ahead of it.
#define MEETING_SQUEEZE 0.2f
// How fast the squeeze rises and falls, in full squeezes a second.
#define SQUEEZE_RISE 1.0f
#define SQUEEZE_FALL 0.5f
// Among walking strangers, contacts look ahead by this many steps, and have this share of their usual stiffness.
#define CUSHION_STEPS 3.0f
#define CUSHION_STIFFNESS 0.3f
// An agent backs out at this share of its wanted speed.
#define BACKING_SPEED 0.5f
// With no wall within so many radii on either side, it backs at this share of that. In a wide crowd, a fast wave of
// backing would shake everyone.
#define OPEN_RADII 3.0f
#define OPEN_BACKING_PACE 0.4f
// An agent that backs out looks for a wall behind it with this share of its radius, which misses the walls beside it.
#define BACKING_WIDTH 0.8f
// The share of its max speed at which a standing agent steps aside.
#define STEP_ASIDE_SPEED 0.4f
// An agent is dead ahead of a passer when the sine of its bearing is less than this.
#define DEAD_AHEAD_SINE 0.3f
// A standing agent is displaced by another that comes at it faster than this, in m/s.
#define DISPLACING_SPEED 0.1f
// An agent that is displaced again within this many metres of its last home keeps that, or its home would creep.
#define SAME_HOME 0.5f
// A standing agent resists being pushed further from its home than this, in metres. Its drive toward home grows by its
// speed of stepping aside for each further metre, up to its max speed.
#define PUSH_SLACK 1.0f
// That resistance begins at the first of these speeds away from home, and is full at the second. Both are in m/s.
#define LEAST_RESISTED_SPEED 0.1f
#define FULLY_RESISTED_SPEED 0.43f

// What the agents of one vector find of the strangers round them.
typedef struct passing_scan {
    wide_mask has_stranger;   // one is near
    wide_mask has_walker;     // one that walks is near, and the agent walks too
    wide_mask meets_stranger; // one is ahead
    wide_mask is_passed;      // one is squeezing past the agent
    wide_mask is_joined;      // one of its own group is, which has come to stay
    wide_mask is_jostled;     // a standing one, displaced itself, comes at the agent
    wide2 aside;              // the sum of the unit vectors out of the way of those who pass
    wide2 backs_from;         // the sum of the unit vectors toward those whom the agent must back away from
} passing_scan;

FORCE_INLINE passing_scan no_passing(void)
{
    return (passing_scan){wm_splat(false), wm_splat(false), wm_splat(false), wm_splat(false),
                          wm_splat(false), wm_splat(false), w2_zero(),       w2_zero()};
}

// The speed that an agent keeps against a stranger whatever the gap, or its speed in backing away, which is negative.
FORCE_INLINE wide passing_speed(const agent_lanes *agents, relation relation)
{
    wide squeeze = w_select(relation.lets_by, w_splat(1), agents->squeeze);
    wide kept = w_keep_if(wm_or(relation.stranger, relation.must_wait),
                          w_add_scalar(w_scale(squeeze, SQUEEZING_SPEED), PASSING_SPEED));
    kept = w_add(kept, w_keep_if(relation.standing, w_scale(squeeze, PAST_STANDING_SPEED)));
    return w_mul(agents->wanted_speed, w_select(relation.forces_back, w_splat(-BACKING_SPEED), kept));
}

// Limits the forward speed of the agents that are squeezing past strangers. They gather speed gently, or they would
// dart into every gap and brake at the end of it.
FORCE_INLINE wide speed_among_strangers(const agent_lanes *agents, const passing_scan *found, wide speed)
{
    // min(speed, max(dot(velocity, direction) + GENTLE_GAIN * wanted_speed, the most that a stranger allows))
    wide gentle = w_add(w2_dot(agents->velocity, agents->direction), w_scale(agents->wanted_speed, GENTLE_GAIN));
    gentle = w_max(gentle, w_mul(agents->wanted_speed,
                                 w_add_scalar(w_scale(w_mul(agents->squeeze, agents->squeeze), PAST_STANDING_SPEED),
                                              PASSING_SPEED + SQUEEZING_SPEED)));
    return w_select(wm_and(w_above(agents->squeeze, 0), found->has_stranger), w_min(speed, gentle), speed);
}

// Adds a neighbour to what the agents know of the strangers round them.
FORCE_INLINE void note_stranger(passing_scan *found, group_key group, const agent_lanes *agents, const neighbour *other,
                                const relation *relation)
{
    wide_mask stranger = relation->stranger;
    wide_mask stands = stays_in_place(other->status, other->heading);
    wide_mask ahead = wm_and(stranger, w_above(w2_dot(other->normal, agents->direction), AHEAD_COSINE));
    found->has_stranger = wm_or(found->has_stranger, stranger);
    found->has_walker = wm_or(found->has_walker, relation->both_walk);
    found->meets_stranger = wm_or(found->meets_stranger, ahead);
    found->backs_from = w2_add(found->backs_from, w2_keep_if(relation->forces_back, other->normal));
    wide_mask passes =
        wm_and(wm_and(stranger, is_standing(agents->status)),
               wm_and(wi_has_bits(other->status, STATUS_PASSING), w_less(other->gap, agents->shape.sight_gap)));
    if (!wm_any(passes)) return;
    wide_mask comes = w_below(w2_dot(other->velocity, other->normal), -DISPLACING_SPEED);
    found->is_jostled = wm_or(found->is_jostled, wm_and(wm_and(passes, stands), comes));
    wide_mask both_hurry = wm_and_not(is_standing(other->status), stays_in_place(agents->status, agents->heading));
    passes = wm_and_not(passes, wm_or(stands, both_hurry));
    found->is_passed = wm_or(found->is_passed, passes);
    found->is_joined = wm_or(found->is_joined, wm_and(passes, is_in_group(group, other->status)));
    // The way out is square to the passer's heading, on the side that the agent is on. An agent that is dead ahead
    // takes the side that the passer does not.
    wide2 heading = w2_normalize(w2_unpack(other->heading));
    wide lean =
        w_select(wi_has_bits(other->status, STATUS_PASSES_LEFT), w_splat(DEAD_AHEAD_SINE), w_splat(-DEAD_AHEAD_SINE));
    wide side = w_select(w_less(lean, w2_cross(heading, other->normal)), w_splat(-1), w_splat(1));
    wide in_path = w_clamp(w_scale(w2_dot(heading, other->normal), -2), 0, 1);
    found->aside = w2_add(found->aside, w2_mul(w2_right(heading), w_keep_if(passes, w_mul(side, in_path))));
}

// Adds a neighbour to the cushioned contacts, which are those that the agent is about to have.
FORCE_INLINE void add_cushioned_contact(contacts *cushioned, const simd_batch *batch, const agent_lanes *agents,
                                        neighbour other)
{
    wide parting_speed = w2_dot(w2_sub(other.velocity, agents->velocity), other.normal);
    other.gap = w_add(other.gap, w_scale(parting_speed, CUSHION_STEPS * batch->settings->timestep));
    add_contact(cushioned, &other, false);
}

// Gives the agents among walking strangers their cushioned contacts. Bodies collide fast there, and the usual contacts
// are springy enough to make them bounce. A hard squeeze goes half way back to those, which keep bodies further apart.
FORCE_INLINE void cushion_contacts(contacts *usual, const contacts *cushioned, const agent_lanes *agents,
                                   const passing_scan *found)
{
    // weight = min(1 + HARD_SQUEEZE - squeeze, 1)
    wide weight = w_keep_if(found->has_walker, w_at_most(w_sub(w_splat(1 + HARD_SQUEEZE), agents->squeeze), 1));
    usual->push.x = w_lerp(usual->push.x, w_scale(cushioned->push.x, CUSHION_STIFFNESS), weight);
    usual->push.z = w_lerp(usual->push.z, w_scale(cushioned->push.z, CUSHION_STIFFNESS), weight);
    usual->shares = w_lerp(usual->shares, w_scale(cushioned->shares, CUSHION_STIFFNESS), weight);
}

// Raises the squeeze of the agents in `rising`, and lowers that of the others.
FORCE_INLINE void update_squeeze(const simd_batch *batch, agent_lanes *agents, wide_mask rising)
{
    wide rate = w_select(rising, w_splat(SQUEEZE_RISE), w_splat(-SQUEEZE_FALL));
    agents->squeeze = w_clamp(w_add(agents->squeeze, w_mul(rate, agents->interval)), 0, 1);
    // A step may change it by less than the unit that is stored, so the rounding is dithered by the golden ratio.
    float dither = (float)((uint32_t)batch->step->number * 0x9e3779b9u >> 24) / 256;
    wide_int stored = wi_truncate(w_add_scalar(w_scale(agents->squeeze, SQUEEZE_STEPS), dither));
    agents->flags = wi_or(wi_mask(agents->flags, (1u << STEERING_SQUEEZE_SHIFT) - 1),
                          wi_shift_left(stored, STEERING_SQUEEZE_SHIFT));
}

FORCE_INLINE wide2 offset_to_home(const simd_batch *batch, const agent_lanes *agents)
{
    wide_int x, z;
    gather_pairs(batch, agents, batch->crowd->agents.homes, &x, &z);
    return offset_to(agents, x, z);
}

// Makes the spot where each agent in `which` stands its home.
static inline void set_homes(const simd_batch *batch, const agent_lanes *agents, wide_mask which)
{
    for (uint32_t pending = batch->homes ? wm_to_bits(which) : 0; pending; pending &= pending - 1) {
        const body *body = lane_body(batch, agents, lowest_set_bit(pending));
        batch->homes[body->index] = (ground_point){body->x, body->z};
    }
}

// Has the standing agents that are being passed step aside. One that is being pushed away from its home also brakes, or
// a passer would push it along a wall for ever. It never stops altogether, since the passer may have no room beside it.
static inline void step_aside(const simd_batch *batch, agent_lanes *agents, const passing_scan *found)
{
    wide2 offset = offset_to_home(batch, agents);
    wide distance = w2_length(offset);
    wide2 homeward = w2_normalize_by(offset, distance);
    wide drift = w_scale(w_add_scalar(w_negate(w2_dot(agents->velocity, homeward)), -LEAST_RESISTED_SPEED),
                         1 / (FULLY_RESISTED_SPEED - LEAST_RESISTED_SPEED));
    wide brake = w_mul(w_clamp(w_add_scalar(distance, -PUSH_SLACK), 0, 1 / STEP_ASIDE_SPEED), w_clamp(drift, 0, 1));
    brake = w_keep_if(wi_has_bits(agents->flags, STEERING_DISPLACED), brake);
    wide2 way = w2_add(w2_clamp_length(found->aside, w_splat(1)), w2_mul(homeward, brake));
    wide speed = w_scale(w_at_most(w_mul(agents->max_speed, agents->speed_multiplier), SPEED_LIMIT), STEP_ASIDE_SPEED);
    agents->drive = w2_select(found->is_passed, w2_mul(way, speed), agents->drive);
}

// Has the agents that must back out do so. One that has backed into a wall, as at a bend, goes along it instead: away
// from the body that it makes way for, or else the other way.
static inline void back_out(const simd_batch *batch, agent_lanes *agents, const passing_scan *found)
{
    wide radius = agents->shape.radius;
    wide2 back = w2_scale(agents->direction, -1), right = w2_right(agents->direction), left = w2_scale(right, -1);
    wide_mask at_wall = wm_and_not(agents->backs, way_is_clear(batch, agents, agents->backs, w2_mul(back, radius),
                                                               w_scale(radius, BACKING_WIDTH)));
    wide2 away = w2_select(w_above(w2_dot(found->backs_from, right), 0), left, right);
    wide_mask is_open = way_is_clear(batch, agents, at_wall, w2_mul(away, w_scale(radius, 2)), w_zero());
    back = w2_select(at_wall, w2_select(is_open, away, w2_scale(away, -1)), back);
    wide2 drive = w2_mul(back, w_scale(agents->wanted_speed, BACKING_SPEED));
    wide reach = w_scale(radius, OPEN_RADII);
    wide_mask has_room = way_is_clear(batch, agents, agents->backs, w2_mul(right, reach), w_zero());
    has_room = way_is_clear(batch, agents, has_room, w2_mul(left, reach), w_zero());
    wide excess = w_scale(w2_dot(agents->drive, agents->direction), 1 - OPEN_BACKING_PACE);
    agents->drive = w2_sub(agents->drive, w2_mul(agents->direction, w_keep_if(has_room, excess)));
    agents->drive = w2_select(at_wall, drive, agents->drive);
    agents->steering = w2_select(agents->backs, w2_mul(back, agents->strength), agents->steering);
    agents->status = wi_set_bits(agents->status, STATUS_DODGING, agents->backs);
}

// Updates how hard each agent squeezes, and has standing agents step aside. `wedged` are those that touch a body and
// have nobody to wait for.
FORCE_INLINE void pass_strangers(const simd_batch *batch, agent_lanes *agents, const passing_scan *found,
                                 wide_mask wedged)
{
    wide_mask backs = agents->backs;
    wide_mask stands = is_standing(agents->status);
    wide_mask slow =
        w_less(w2_dot(agents->velocity, agents->direction), w_scale(agents->wanted_speed, SQUEEZE_BELOW_SPEED));
    wide_mask stuck = wm_and_not(wm_and(slow, wm_or(found->meets_stranger, wedged)), agents->pressing);
    wide_mask disturbed = wm_or(found->is_passed, found->is_jostled);
    wide_mask busy = wm_or(
        wm_or(wm_or(stuck, backs), disturbed),
        wm_or(found->meets_stranger, wm_or(w_above(agents->squeeze, 0), wi_has_bits(agents->status, STATUS_PASSING))));
    TRACE(batch, is_passed, found->is_passed);
    if (!wm_any(busy)) return;

    stuck = wm_and_not(stuck, wm_and_not(stands, wi_has_bits(agents->flags, STEERING_DISPLACED)));
    agents->squeeze =
        w_max(agents->squeeze,
              w_keep_if(wm_and_not(found->meets_stranger, wm_or(stands, agents->pressing)), w_splat(MEETING_SQUEEZE)));
    update_squeeze(batch, agents, wm_or(stuck, found->is_passed));
    // An agent does not fall asleep until it has squeezed as hard as it can.
    agents->rest_time = w_keep_if(wm_not(wm_and(stuck, w_below(agents->squeeze, FULL_SQUEEZE))), agents->rest_time);

    // A wanderer has a home already. An agent that never walks to a goal does not walk out of the way either.
    bool makes_way = batch_runs(batch, THRONG_BEHAVIOUR_APPROACH);
    wide_mask leaves =
        wm_and_not(disturbed, wm_or(wi_has_bits(agents->flags, STEERING_WANDERING), wm_splat(!makes_way)));
    leaves = wm_and_not(leaves, found->is_joined);
    wide_mask first = wm_and_not(leaves, wi_has_bits(agents->flags, STEERING_DISPLACED));
    // A shooter that is still on its way into range has no place to go back to, and one that holds has its home
    // already.
    if (batch->status & STATUS_HOLDING)
        first = wm_splat(false);
    else if (batch->status & STATUS_FIGHTING)
        leaves = wm_and_not(leaves, wm_and(first, w_above(agents->strength, 0.5f)));
    if (wm_any(first))
        set_homes(batch, agents, wm_and(first, w_above(w2_length(offset_to_home(batch, agents)), SAME_HOME)));
    agents->flags = wi_set_bits(agents->flags, STEERING_DISPLACED, leaves);
    agents->impatience = w_keep_if(wm_not(found->is_passed), agents->impatience);
    wide_mask asks = wm_and_not(wm_or(backs, w_above(agents->squeeze, 0)), wm_or(stands, agents->pressing));
    agents->status =
        wi_put_flag(agents->status, STATUS_PASSING, wm_or(asks, wi_has_bits(agents->flags, STEERING_DISPLACED)));
    if (wm_any(backs)) back_out(batch, agents, found);
    if (makes_way && wm_any(found->is_passed)) step_aside(batch, agents, found);
}

#endif
