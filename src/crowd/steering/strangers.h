// How an agent relates to each neighbour. Keeping headway alone would lock two crowds that meet, since each waits for
// the other. So friends with different goals, called strangers here, are soft to each other, as people are who turn
// their shoulders. Hostile, fighting and holding agents stay hard, but those who shoot let others by. passing.h acts on
// what this file finds.
#ifndef THRONG_CROWD_STEERING_STRANGERS_H
#define THRONG_CROWD_STEERING_STRANGERS_H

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
// A squeeze above this counts within the agent's own group too. An agent is often held up there for a moment.
#define HARD_SQUEEZE 0.5f
// A squeeze above this is as hard as an agent can squeeze.
#define FULL_SQUEEZE 0.99f
// An agent backs out once it has squeezed at least this hard, and has made no progress for the delay, in seconds.
#define BACKING_SQUEEZE 0.9f
#define BACKING_DELAY 0.25f
// An agent backs away from one that is backing within this gap, in metres.
#define BACKING_GAP 0.1f
// Two headings are opposed when the cosine between them is below this.
#define OPPOSED_COSINE (-0.4f)
// A neighbour is ahead when the cosine between its bearing and the agent's direction is above this.
#define AHEAD_COSINE 0.3f
// A standing agent is near its place while the square of its steering is below this, and so not at full strength.
#define NEAR_HOME_STEERING 0.98f
// Within this many radii of the crowd at its destination, plus the margin in metres, an agent squeezes past nobody.
#define GATHERING_RADII 1.15f
#define GATHERING_MARGIN 1.0f

// A crowd is large if it would fill a disc of more than this radius, in metres. It then fans out on its way to a
// destination. A smaller one is packed by the agents who join it, from this many of their radii beyond its disc.
#define LARGE_CROWD_RADIUS 7.0f
#define JOINING_RADII 1.25f

// Tells which neighbours are in a batch's group, and so queue with its agents: those with (status & mask) == bits. The
// group is all who fight from afar, or all who fight hand to hand, or else all who have the same goal. Agents with no
// goal have no group.
typedef struct group_key {
    uint32_t mask, bits;
} group_key;

static inline group_key group_key_of(const simd_batch *batch)
{
    if (batch->status & STATUS_FIGHTING)
        return (group_key){STATUS_SHOOTER, batch_shoots(batch) ? STATUS_SHOOTER : STATUS_FIGHTING};
    return (group_key){STATUS_GOAL | STATUS_FIGHTING, batch->goal ? batch->status & STATUS_GOAL : UINT32_MAX};
}

FORCE_INLINE wide_mask is_in_group(group_key group, wide_int status)
{
    return wi_is(wi_mask(status, group.mask), group.bits);
}

FORCE_INLINE wide_mask is_settled_in_group(group_key group, wide_int status)
{
    return wi_is(wi_mask(status, group.mask | STATUS_SETTLED), group.bits | STATUS_SETTLED);
}

FORCE_INLINE wide_mask is_shooter(wide_int status) { return wi_is(wi_mask(status, STATUS_SHOOTER), STATUS_SHOOTER); }

// The agents that are going nowhere: they have settled, fight from afar, or have no goal and no steering from the game.
FORCE_INLINE wide_mask is_standing(wide_int status)
{
    return wm_or(wm_or(wi_is(wi_mask(status, STATUS_GOING_SOMEWHERE), 0), wi_has_bits(status, STATUS_SETTLED)),
                 is_shooter(status));
}

// The standing agents that are in their places, or near them. One that hurries back from far away needs a way made for
// it as a walker does.
FORCE_INLINE wide_mask stays_in_place(wide_int status, wide_int heading)
{
    wide2 steering = w2_unpack(heading);
    return wm_and(is_standing(status), w_below(w2_dot(steering, steering), NEAR_HOME_STEERING));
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

// What the agents of one vector are doing, as far as that changes how they relate to all their neighbours.
typedef struct situation {
    group_key group;
    wide_mask stands;
    wide_mask is_gathering; // it walks, and has reached the crowd at its destination
    wide_mask is_at_prey;   // it is within the surround width of its prey
    wide_mask squeezes_in;  // it is squeezing in among those of its group who have settled
    wide_mask is_stuck;     // it has squeezed in vain, and is ready to back out
} situation;

FORCE_INLINE situation situation_of(const simd_batch *batch, const agent_lanes *agents)
{
    const goal *goal = batch->goal;
    wide_mask has_waited =
        wm_or(wi_has_bits(agents->heading, HEADING_BACKS), w_above(agents->rest_time, BACKING_DELAY));
    situation own = {.group = group_key_of(batch),
                     .stands = is_standing(agents->status),
                     .is_gathering = wm_splat(false),
                     .is_at_prey = wm_splat(false),
                     .squeezes_in = wm_and(is_joining(batch, agents), w_above(agents->squeeze, 0)),
                     .is_stuck = wm_and(w_above(agents->squeeze, BACKING_SQUEEZE), has_waited)};
    if (goal && goal->destination) {
        float reach = GATHERING_RADII * gathered_radius(goal) + GATHERING_MARGIN;
        own.is_gathering = wm_and_not(w_below(agents->distance, reach), own.stands);
    } else if (goal) {
        float reach = goal->radius + batch->def->behaviour.approach.surround_width;
        own.is_at_prey = w_less(agents->distance, w_add_scalar(agents->shape.radius, reach));
    }
    return own;
}

// How a neighbour that is not simply of the agent's group relates to the agent.
typedef struct relation {
    wide_mask stranger;     // the neighbour is a friend who can be squeezed past
    wide_mask both_walk;    // the neighbour is a stranger, and neither of the two stands
    wide_mask standing;     // the neighbour is a stranger that stands, and the agent walks
    wide_mask lets_by;      // one of the two shoots and the other walks, so they are as soft as can be at once
    wide_mask has_gathered; // the neighbour is in the crowd at the agent's destination, and counts as settled there
    wide_mask must_wait;    // the neighbour is of the same group and heads against the agent, which goes first
    wide_mask forces_back;  // the agent must back away from the neighbour
} relation;

// Whether a neighbour is outside the agent's group, or is passing others.
FORCE_INLINE wide_mask is_outsider_or_passer(group_key group, const neighbour *other)
{
    return wm_and_not(other->is_valid, wi_is(wi_mask(other->status, group.mask | STATUS_PASSING), group.bits));
}

// Whether `relate` can find anything for a neighbour in any lane. Within one calm crowd it cannot.
FORCE_INLINE bool needs_relation(group_key group, const agent_lanes *agents, const neighbour *other)
{
    return wm_any(wm_or(is_outsider_or_passer(group, other), w_above(agents->squeeze, 0)));
}

// Whether an agent must back away from a neighbour, out of a passage that is too narrow to squeeze through. The crowd
// whose goal has the later slot gives way, and each of its agents that backs makes the one behind it back too.
FORCE_INLINE wide_mask must_back_away(const simd_batch *batch, const situation *own, const agent_lanes *agents,
                                      const neighbour *other, wide_mask stranger)
{
    wide_mask passes =
        wm_and_not(wm_and(other->is_valid, wi_has_bits(other->status, STATUS_PASSING)), is_standing(other->status));
    wide2 its_heading = w2_unpack(other->heading);
    wide_mask opposes = w_below(w2_dot(its_heading, agents->direction), OPPOSED_COSINE);
    // At a bend, two agents head for each other though their headings are not opposed.
    wide departure = w2_dot(other->normal, its_heading);
    wide_mask meets =
        wm_and(w_above(w2_dot(other->normal, agents->direction), AHEAD_COSINE), w_below(departure, -AHEAD_COSINE));

    wide_int own_goal = wi_splat((int32_t)(batch->status & STATUS_GOAL)),
             its_goal = wi_mask(other->status, STATUS_GOAL);
    wide_mask gives_way = wm_and(wm_and(stranger, own->is_stuck), wi_less(its_goal, own_goal));
    // Two of one crowd can wedge each other in the mouth of a door, from its two sides. The higher index gives way.
    wide_mask is_rival = wm_and(wm_and(wi_equal(its_goal, own_goal), wi_less(other->index, agents->index)), opposes);
    gives_way = wm_or(gives_way, wm_and(wm_and(is_rival, meets), own->is_stuck));
    // A stranger that backs may be making way for this agent, so it is followed only if it clearly comes nearer.
    wide_mask is_leader = wm_or(wm_and(wi_equal(its_goal, own_goal), wm_or(opposes, w_below(departure, AHEAD_COSINE))),
                                wm_and(stranger, meets));
    wide_mask follows =
        wm_and(wm_and(is_leader, wi_has_bits(other->heading, HEADING_BACKS)), w_below(other->gap, BACKING_GAP));
    return wm_and(passes, wm_or(wm_and(gives_way, wm_or(opposes, meets)), follows));
}

// Takes the soft part of the overlap with a friend out of its gap.
FORCE_INLINE void soften_contact(const agent_lanes *agents, neighbour *other, wide_mask friend,
                                 const relation *relation)
{
    // depth = SQUEEZE_DEPTH * smaller diameter * max(squeeze, both_walk ? WALKING_SQUEEZE : 0)
    // gap += clamp(-gap, 0, depth) * (1 - stiffness)
    wide squeeze = w_max(w_keep_if(relation->both_walk, w_splat(WALKING_SQUEEZE)), w_keep_if(friend, agents->squeeze));
    squeeze = w_select(wm_and(relation->lets_by, relation->stranger), w_splat(1), squeeze);
    wide within_group = w_at_least(w_scale(w_add_scalar(squeeze, -HARD_SQUEEZE), 1 / (1 - HARD_SQUEEZE)), 0);
    squeeze = w_select(relation->stranger, squeeze, within_group);
    squeeze = w_select(wm_and_not(relation->stranger, relation->both_walk), w_scale(squeeze, STANDING_DEPTH), squeeze);
    wide depth = w_mul(w_mul(other->pair.size, w_scale(agents->shape.radius, 2 * SQUEEZE_DEPTH)), squeeze);
    wide softness = w_select(relation->both_walk, w_splat(1 - WALKING_STIFFNESS), w_splat(1 - SQUEEZING_STIFFNESS));
    other->gap = w_add(other->gap, w_mul(w_min(w_at_least(w_negate(other->gap), 0), depth), softness));
}

// Classifies a neighbour, and softens the contact with it.
FORCE_INLINE relation relate(const simd_batch *batch, const situation *own, const agent_lanes *agents, neighbour *other)
{
    relation found;
    // A shooter and a friend who walks are strangers, even if they have one goal.
    found.lets_by =
        wm_or(wm_and_not(is_shooter(other->status), wm_or(own->stands, wi_has_bits(agents->status, STATUS_HOLDING))),
              wm_and_not(is_shooter(agents->status),
                         wm_or(is_standing(other->status), wi_has_bits(other->status, STATUS_HOLDING))));
    wide_mask outsider = wm_and_not(other->is_valid, wm_and_not(is_in_group(own->group, other->status), found.lets_by));
    wide_mask stands = is_standing(other->status);
    found.has_gathered = wm_and(outsider, own->is_gathering);
    wide_mask is_hard =
        wm_not(wi_is(wi_mask(wi_or(other->status, agents->status), STATUS_HOLDING | STATUS_FIGHTING), 0));
    is_hard = wm_and_not(is_hard, found.lets_by);
    // Hordes that press on neighbouring prey queue behind each other, or they would push each other out for ever.
    is_hard = wm_or(is_hard, wm_and_not(wm_and(outsider, own->is_at_prey), stands));
    wide_mask friend = wm_and_not(wm_and(other->is_valid, other->pair.friendly), wm_or(is_hard, found.has_gathered));

    // Within a group, one that squeezes in and one that has settled treat each other as strangers.
    wide_mask one_joins = wm_or(wm_and(own->squeezes_in, stands),
                                wm_and_not(wm_and(own->stands, wi_has_bits(other->status, STATUS_PASSING)), stands));
    found.stranger = wm_and(friend, wm_or(outsider, one_joins));
    found.both_walk = wm_and_not(found.stranger, wm_or(stands, own->stands));
    found.standing = wm_and_not(wm_and(found.stranger, stands), stays_in_place(agents->status, agents->heading));
    soften_contact(agents, other, friend, &found);
    found.forces_back = must_back_away(batch, own, agents, other, found.stranger);

    // Two of one group that face each other across a door would both wait, so the lower index goes first.
    wide_mask faces =
        wm_and(wm_and_not(friend, outsider), w_below(w2_dot(w2_unpack(other->heading), agents->direction), 0));
    wide_mask goes_first = wm_and(w_above(agents->squeeze, HARD_SQUEEZE), wi_less(agents->index, other->index));
    found.must_wait = wm_and_not(wm_and(faces, goes_first), found.forces_back);
    return found;
}

#endif
