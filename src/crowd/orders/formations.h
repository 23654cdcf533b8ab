// Formations. A formation is a set of slots that moves along its order's flow field. A member steers for its slot while
// it can walk straight there, and otherwise follows the field and keeps abreast of the slot. That one rule narrows a
// formation at a gap, parts it round an obstacle, and forms it again. Members swap slots whenever that shortens their
// ways, so that the first through a gap take the front ranks.
#ifndef THRONG_CROWD_ORDERS_FORMATIONS_H
#define THRONG_CROWD_ORDERS_FORMATIONS_H

#include "crowd/orders/followers.h"

// A member is in its place within this many metres of its slot.
#define IN_PLACE_DISTANCE 0.25f

// The members of one formation, in order_storage's scratch.
typedef struct formation_roster {
    crowd *crowd;
    const crowd_step *step;
    order *order;
    formation *formation;
    formation_member *members;
    int32_t count;
    uint64_t *keys; // Room for three for each member.
} formation_roster;

static inline const body *member_body(const formation_roster *roster, int32_t member)
{
    return &roster->crowd->agents.now.bodies[roster->members[member].slot];
}

static inline order_follower *member_follower(const formation_roster *roster, int32_t member)
{
    return &roster->crowd->targets.followers.items[member_body(roster, member)->index];
}

static inline const throng_archetype_def *guide_def(const crowd *crowd, const formation *formation)
{
    return &crowd->archetypes.items[formation->archetype].def;
}

// Converts between the world's axes and those of a heading, whose X is to the right and Z ahead.
static inline vec2 to_heading_axes(vec2 heading, vec2 v)
{
    return (vec2){v.x * heading.z - v.z * heading.x, vec2_dot(v, heading)};
}
static inline vec2 from_heading_axes(vec2 heading, vec2 v)
{
    return (vec2){v.x * heading.z + v.z * heading.x, v.z * heading.z - v.x * heading.x};
}

// Where a slot is in the world, and how it moves.
typedef struct slot_pose {
    world_pos position;
    vec2 heading, velocity;
} slot_pose;

slot_pose thg_slot_pose(const formation *formation, vec2 offset);

// Metres from a formation's centre to the point that it is drawn to.
static inline vec2 offset_to_guide(const formation *formation)
{
    return vec2_add(world_pos_delta(formation->motion.centre, formation->motion.guide), formation->motion.berth);
}

// Metres from the centre to the farthest slot, or a little more.
static inline float formation_radius(const formation *formation)
{
    return vec2_length((vec2){formation->half_width, max_float(formation->front, formation->back)});
}

// Metres that a member has to go to its slot.
float thg_distance_to_slot(const order_follower *follower);

// formation_slots.c

// Measures the slots that the members would have, into the formation's extents.
void thg_measure_slots(const formation_roster *roster);
// Makes a kept shape of the members' positions, or of their slots in the formation that they have come from.
void thg_keep_shape(const formation_roster *roster, bool from_slots);
// Lays the slots out round the formation's centre, and gives each member one.
void thg_give_slots(const formation_roster *roster);
// Has members swap slots wherever that shortens their ways.
void thg_swap_slots(const formation_roster *roster);
// Moves the final slots that lie in walls, or behind them, to free ground beside the formation.
void thg_fit_slots(const formation_roster *roster);

// formation_march.c

// Starts the formations that are new, closes up their gaps, and sets their speeds.
void thg_review_formations(crowd *crowd, const crowd_step *step);
// Moves each formation by one step.
void thg_march_formations(crowd *crowd, const crowd_step *step);
// Has a formation go on from where another is. Both orders have just changed followers.
void thg_hand_on_formation(const formation *from, formation *to);

// guidance.c

// Sets the steering of the members of formations, and of the agents that follow a victim.
void thg_guide_followers(crowd *crowd, const crowd_step *step);

#endif
