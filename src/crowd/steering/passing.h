// Getting past friends who are going elsewhere. Keeping headway alone would lock two crowds that meet, since each waits
// for the other. So friends with different goals, called strangers here, are soft to each other, as people are who turn
// their shoulders. An agent that is held up among them squeezes harder, which eases in and out so that nobody shakes.
// Friends who stand idle step aside for it, and then go back. Hostile, fighting and holding agents stay hard.
#ifndef THRONG_CROWD_STEERING_PASSING_H
#define THRONG_CROWD_STEERING_PASSING_H

#include "crowd/steering/contacts.h"

// At full squeeze, a contact is soft for this share of the smaller body's diameter.
#define SQUEEZE_DEPTH 0.26f
// Where one of the two stands, the squeeze goes this many times as deep, which opens a way between two files along
// walls.
#define STANDING_DEPTH 1.19f
// The stiffness of a soft contact, as a share of a hard one's: between two walking strangers, and between any others.
#define WALKING_STIFFNESS 0.2f
#define SQUEEZING_STIFFNESS 0.06f
// The squeeze with which two walking strangers always meet.
#define WALKING_SQUEEZE 0.5f
// Shares of its wanted speed that a stranger's body cannot take from an agent: always, and in addition at full squeeze.
#define PASSING_SPEED 0.1f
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
// An agent backs out at this share of its wanted speed, once it has squeezed in vain for the delay, in seconds.
#define BACKING_SPEED 0.5f
#define BACKING_DELAY 0.25f
// An agent backs away from one of its own group that is backing within this gap, in metres.
#define BACKING_GAP 0.1f
// Two headings are opposed when the cosine between them is below this.
#define OPPOSED_COSINE (-0.4f)
// The share of its max speed at which a standing agent steps aside.
#define STEP_ASIDE_SPEED 0.4f
// An agent is dead ahead of a passer when the sine of its bearing is less than this.
#define DEAD_AHEAD_SINE 0.3f
// A standing agent is displaced by another that comes at it faster than this, in m/s.
#define DISPLACING_SPEED 0.1f
// An agent that is displaced again within this many metres of its last home keeps that, or its home would creep.
#define SAME_HOME 0.5f
// Within this many radii of the crowd at its destination, plus the margin in metres, an agent squeezes past nobody.
#define GATHERING_RADII 1.15f
#define GATHERING_MARGIN 1.0f

// A crowd is large if it would fill a disc of more than this radius, in metres. It then fans out on its way to a
// destination. A smaller one is packed by the agents who join it, from this many of their radii beyond its disc.
#define LARGE_CROWD_RADIUS 7.0f
#define JOINING_RADII 1.25f

// Tells which neighbours are in a batch's group, and so queue with its agents: those with (status & mask) == bits. The
// group is all who fight, or else all who have the same goal. Agents with no goal have no group.
typedef struct group_key {
    uint32_t mask, bits;
} group_key;

static inline group_key group_key_of(const simd_batch *batch)
{
    if (batch->status & STATUS_FIGHTING) return (group_key){STATUS_FIGHTING, STATUS_FIGHTING};
    return (group_key){STATUS_GOAL, batch->goal ? batch->status & STATUS_GOAL : UINT32_MAX};
}

FORCE_INLINE wide_mask is_in_group(group_key group, wide_int status)
{
    return wi_is(wi_mask(status, group.mask), group.bits);
}

FORCE_INLINE wide_mask is_settled_in_group(group_key group, wide_int status)
{
    return wi_is(wi_mask(status, group.mask | STATUS_SETTLED), group.bits | STATUS_SETTLED);
}

// The agents that are going nowhere: they have settled, or have no goal and no steering from the game.
FORCE_INLINE wide_mask is_standing(wide_int status)
{
    return wm_or(wi_is(wi_mask(status, STATUS_GOING_SOMEWHERE), 0), wi_has_bits(status, STATUS_SETTLED));
}

// The standing agents that are in their places, or near them. One that hurries back from far away needs a way made for
// it as a walker does.
FORCE_INLINE wide_mask stays_in_place(wide_int status, wide_int heading)
{
    wide2 steering = w2_unpack(heading);
    return wm_and(is_standing(status), w_below(w2_dot(steering, steering), 0.98f));
}

// Whether a batch heads for the destination of a small crowd, on a level with walls.
static inline bool gathers_among_walls(const simd_batch *batch)
{
    const goal *goal = batch->goal;
    return batch->step->navigator && goal && goal->destination &&
           goal->crowd_area <= LARGE_CROWD_RADIUS * LARGE_CROWD_RADIUS;
}

// The agents that are still outside the disc that such a crowd would fill. They squeeze in among those who have
// settled, whose crowd could otherwise grow a tail that plugs a door.
FORCE_INLINE wide_mask is_joining(const simd_batch *batch, const agent_lanes *agents)
{
    if (!gathers_among_walls(batch)) return wm_splat(false);
    wide_mask outside = w_less(w_add_scalar(w_scale(agents->shape.radius, JOINING_RADII), gathered_radius(batch->goal)),
                               agents->distance);
    wide_mask no_route = wi_is(flags_field(agents, STEERING_TRAVEL_SHIFT), THRONG_TRAVEL_NO_ROUTE);
    return wm_and_not(outside, wm_or(wm_or(is_standing(agents->status), no_route), is_out_of_patience(agents)));
}

// How a neighbour that is not simply of the agent's group relates to the agent.
typedef struct relation {
    wide_mask stranger;    // a friend outside the group, who can be squeezed past
    wide_mask standing;    // it is a stranger that stands, and the agent walks
    wide_mask bystander;   // it is in the crowd at the agent's destination, and counts as settled there
    wide_mask outranked;   // it is of the same group and heads against the agent, which has the right of way
    wide_mask forces_back; // the agent must back away from it
} relation;

// What the agents of one vector find of the strangers round them.
typedef struct passing_scan {
    wide_mask has_stranger;   // one is near
    wide_mask meets_stranger; // one is ahead
    wide_mask is_passed;      // one is squeezing past the agent
    wide_mask is_joined;      // one of its own group is, which has come to stay
    wide_mask is_jostled;     // a standing one, displaced itself, comes at the agent
    wide2 aside;              // the sum of the unit vectors out of the way of those who pass
} passing_scan;

FORCE_INLINE passing_scan no_passing(void)
{
    return (passing_scan){wm_splat(false), wm_splat(false), wm_splat(false),
                          wm_splat(false), wm_splat(false), w2_zero()};
}

// Whether a neighbour is outside the agent's group, or is passing others.
FORCE_INLINE wide_mask is_unusual(group_key group, const neighbour *other)
{
    return wm_and_not(other->is_valid, wi_is(wi_mask(other->status, group.mask | STATUS_PASSING), group.bits));
}

// Whether `relate` can find anything for a neighbour in any lane. Within one calm crowd it cannot.
FORCE_INLINE bool needs_relation(group_key group, const agent_lanes *agents, const neighbour *other)
{
    return wm_any(wm_or(is_unusual(group, other), w_above(agents->squeeze, 0)));
}

// Whether an agent must back away from a neighbour, out of a passage that is too narrow to squeeze through. The crowd
// whose goal has the later slot gives way. An agent that backs shows a reversed heading and a dodge, so the one behind
// it backs too.
FORCE_INLINE wide_mask must_back_away(const simd_batch *batch, const agent_lanes *agents, const neighbour *other,
                                      wide_mask stranger)
{
    wide_mask passes =
        wm_and_not(wm_and(other->is_valid, wi_has_bits(other->status, STATUS_PASSING)), is_standing(other->status));
    wide_mask opposes = wm_and(passes, w_below(w2_dot(w2_unpack(other->heading), agents->direction), OPPOSED_COSINE));
    wide_mask was_backing = w_below(w2_dot(w2_unpack(agents->heading), agents->direction), OPPOSED_COSINE);
    wide_mask has_failed =
        wm_and(w_above(agents->squeeze, 0.9f), wm_or(was_backing, w_above(agents->rest_time, BACKING_DELAY)));
    wide_int own_goal = wi_splat((int32_t)(batch->status & STATUS_GOAL)),
             its_goal = wi_mask(other->status, STATUS_GOAL);
    wide_mask gives_way = wm_and(wm_and(stranger, has_failed), wi_less(its_goal, own_goal));
    wide_mask leads = wm_and(wi_equal(its_goal, own_goal), wi_has_bits(other->status, STATUS_DODGING));
    wide_mask follows = wm_and(leads, w_below(other->gap, BACKING_GAP));
    return wm_and(opposes, wm_or(gives_way, follows));
}

// Classifies a neighbour, and takes the soft part of its overlap out of its gap.
FORCE_INLINE relation relate(const simd_batch *batch, group_key group, const agent_lanes *agents, neighbour *other)
{
    wide_mask outsider = wm_and_not(other->is_valid, is_in_group(group, other->status));
    wide_mask stands = is_standing(other->status), bystander = wm_splat(false);
    if (batch->goal && batch->goal->destination)
        bystander =
            wm_and(wm_and_not(outsider, is_standing(agents->status)),
                   w_below(agents->distance, GATHERING_RADII * gathered_radius(batch->goal) + GATHERING_MARGIN));
    wide_mask is_hard =
        wm_not(wi_is(wi_mask(wi_or(other->status, agents->status), STATUS_HOLDING | STATUS_FIGHTING), 0));
    // Hordes that press on neighbouring prey queue behind each other, or they would push each other out for ever.
    if (batch->goal && !batch->goal->destination) {
        float surround = batch->goal->radius + batch->def->behaviour.approach.surround_width;
        is_hard =
            wm_or(is_hard,
                  wm_and_not(wm_and(outsider, w_less(agents->distance, w_add_scalar(agents->shape.radius, surround))),
                             stands));
    }
    wide_mask friend = wm_and_not(wm_and(other->is_valid, other->pair.friendly), wm_or(is_hard, bystander));
    wide_mask joins = wm_and(wm_and(is_joining(batch, agents), stands), w_above(agents->squeeze, 0));
    wide_mask is_joined =
        wm_and_not(wm_and(is_standing(agents->status), wi_has_bits(other->status, STATUS_PASSING)), stands);
    wide_mask stranger = wm_and(friend, wm_or(outsider, wm_or(joins, is_joined)));
    wide_mask both_walk = wm_and_not(stranger, wm_or(stands, is_standing(agents->status)));
    // depth = SQUEEZE_DEPTH * smaller diameter * max(squeeze, both_walk ? WALKING_SQUEEZE : 0)
    // gap += clamp(-gap, 0, depth) * (1 - stiffness)
    wide squeeze = w_max(w_keep_if(both_walk, w_splat(WALKING_SQUEEZE)), w_keep_if(friend, agents->squeeze));
    // Within its own crowd an agent is often held up for a moment, so only the second half of its squeeze counts there.
    squeeze = w_select(stranger, squeeze, w_at_least(w_add_scalar(w_scale(squeeze, 2), -1), 0));
    squeeze = w_select(wm_and_not(stranger, both_walk), w_scale(squeeze, STANDING_DEPTH), squeeze);
    wide depth = w_mul(w_mul(other->pair.size, w_scale(agents->shape.radius, 2 * SQUEEZE_DEPTH)), squeeze);
    other->gap =
        w_add(other->gap, w_mul(w_min(w_at_least(w_negate(other->gap), 0), depth),
                                w_select(both_walk, w_splat(1 - WALKING_STIFFNESS), w_splat(1 - SQUEEZING_STIFFNESS))));
    // Two of one group that face each other across a door would both wait, so the lower index goes first.
    wide_mask faces =
        wm_and(wm_and_not(friend, outsider), w_below(w2_dot(w2_unpack(other->heading), agents->direction), 0));
    wide_mask forces_back = must_back_away(batch, agents, other, stranger);
    wide_mask outranked = wm_and_not(
        wm_and(wm_and(faces, w_above(agents->squeeze, 0.5f)), wi_less(agents->index, other->index)), forces_back);
    return (relation){stranger, wm_and_not(wm_and(stranger, stands), stays_in_place(agents->status, agents->heading)),
                      bystander, outranked, forces_back};
}

// The speed that an agent keeps against a stranger whatever the gap, or its speed in backing away, which is negative.
FORCE_INLINE wide passing_speed(const agent_lanes *agents, relation relation)
{
    wide kept = w_keep_if(wm_or(relation.stranger, relation.outranked),
                          w_add_scalar(w_scale(agents->squeeze, SQUEEZING_SPEED), PASSING_SPEED));
    kept = w_add(kept, w_keep_if(relation.standing, w_scale(agents->squeeze, PAST_STANDING_SPEED)));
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
                                wide_mask stranger)
{
    wide_mask stands = stays_in_place(other->status, other->heading);
    wide_mask ahead = wm_and(stranger, w_above(w2_dot(other->normal, agents->direction), 0.3f));
    found->has_stranger = wm_or(found->has_stranger, stranger);
    found->meets_stranger = wm_or(found->meets_stranger, ahead);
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

// Updates how hard each agent squeezes, and has standing agents step aside. `wedged` are those that touch a body and
// have nobody to wait for.
FORCE_INLINE void pass_strangers(const simd_batch *batch, agent_lanes *agents, const passing_scan *found,
                                 wide_mask wedged, wide_mask backs)
{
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
    agents->rest_time = w_keep_if(wm_not(wm_and(stuck, w_below(agents->squeeze, 0.99f))), agents->rest_time);

    // A wanderer has a home already. An agent that never walks to a goal does not walk out of the way either.
    bool makes_way = batch_runs(batch, THRONG_BEHAVIOUR_APPROACH);
    wide_mask leaves =
        wm_and_not(disturbed, wm_or(wi_has_bits(agents->flags, STEERING_WANDERING), wm_splat(!makes_way)));
    leaves = wm_and_not(leaves, found->is_joined);
    wide_mask first = wm_and_not(leaves, wi_has_bits(agents->flags, STEERING_DISPLACED));
    if (wm_any(first))
        set_homes(batch, agents, wm_and(first, w_above(w2_length(offset_to_home(batch, agents)), SAME_HOME)));
    agents->flags = wi_set_bits(agents->flags, STEERING_DISPLACED, leaves);
    agents->impatience = w_keep_if(wm_not(found->is_passed), agents->impatience);
    wide_mask asks = wm_and_not(wm_or(backs, w_above(agents->squeeze, 0)), wm_or(stands, agents->pressing));
    agents->status =
        wi_put_flag(agents->status, STATUS_PASSING, wm_or(asks, wi_has_bits(agents->flags, STEERING_DISPLACED)));
    agents->steering = w2_select(backs, w2_scale(agents->steering, -1), agents->steering);
    agents->status = wi_set_bits(agents->status, STATUS_DODGING, backs);
    if (!makes_way) return;
    wide speed = w_scale(w_at_most(w_mul(agents->max_speed, agents->speed_multiplier), SPEED_LIMIT), STEP_ASIDE_SPEED);
    agents->drive =
        w2_select(found->is_passed, w2_mul(w2_clamp_length(found->aside, w_splat(1)), speed), agents->drive);
}

#endif
