// What orders keep besides their goals: each agent's part in its order, the queues, and the formations. All of it is
// empty in a world that gives only plain moves. The saved structs have no padding, and are hashed as bytes.
#ifndef THRONG_CROWD_ORDERS_ORDER_STATE_H
#define THRONG_CROWD_ORDERS_ORDER_STATE_H

#include "base/maths.h"
#include "base/slot_map.h"
#include "throng/order.h"

// The bits of order_follower.flags.
enum {
    FOLLOWER_PATROLS = 1,        // Each move that it finishes goes to the back of its queue.
    FOLLOWER_HAS_SLOT = 2,       // Its formation has given it a slot.
    FOLLOWER_HAS_NO_ROOM = 4,    // There is no room for its slot at the end of the march.
    FOLLOWER_HAS_LOOKED = 8,     // The next two bits are known.
    FOLLOWER_GOES_STRAIGHT = 16, // It can walk straight to its slot or its victim, and needs no route.
    FOLLOWER_CAN_SHOOT = 32,     // Its victim is in range and in sight.
    FOLLOWER_HAS_NO_GOAL = 64,   // Its order leaves it where it is, so its status does not name that order.
};

// One agent's part in its order. An agent that follows a plain move needs none, and all zero stands for none.
typedef struct order_follower {
    uint32_t order;       // The index of its order, plus 1.
    uint32_t last_queued; // The index of the last entry of its queue, plus 1; 0 for an empty queue.
    uint32_t flags;       // FOLLOWER_ bits.

    // How a formation or a victim guides it. Steering adds the velocity and the speed along the route, in m/s.
    vec2 velocity;
    float route_speed;
    uint32_t facing; // A packed unit vector; zero to face the way that it goes.

    // Its slot, in metres to the right of the formation's centre and ahead of it.
    vec2 offset;
    float slot_y;    // The height of the slot's ground, at the end of the march.
    vec2 to_slot;    // Metres to the right and ahead, from the agent to its slot.
    vec2 way_point;  // Metres from a hidden slot to the point by which the agent makes for it.
    float route_lag; // Metres by which it is behind its slot along the route, when it does not go straight.
} order_follower;

typedef LIST_OF(order_follower) order_follower_list;

// An entry of an agent's queue. The entries form a ring, so the one after the last is the first.
typedef struct queued_order {
    uint32_t order, next; // The indices of an order and of an entry.
    uint32_t agent;       // The index of the agent whose queue it is in.
} queued_order;

typedef enum formation_phase {
    FORMATION_NEW,       // It has yet to be put where its members are.
    FORMATION_STARTING,  // It waits for a route, to learn which way to face.
    FORMATION_MARCHING,  // Its slots move.
    FORMATION_DEPLOYING, // Its slots are in their final places.
    FORMATION_FORMED,    // Its members have arrived, and its order is about to end.
} formation_phase;

// The shape of a formation whose offsets the game has given.
enum { FORMATION_OF_OFFSETS = THRONG_FORMATION_COLUMN + 1 };
// The points in the trail of a column.
enum { TRAIL_POINTS = 32 };

// Where a formation is on its march. An order hands it on to the next in the queue.
typedef struct formation_motion {
    world_pos guide;  // A point that follows the route, ahead of the centre.
    world_pos centre; // It is drawn after the guide, as a trailer is. A column's centre is its head.
    vec2 berth;       // Metres to the side of the guide that it aims for, since routes hug walls and it is wide.
    vec2 heading;     // A unit vector.
    vec2 velocity;    // Of the centre.
    float turn_rate;  // Radians a second, to the right.
    // Where a column's head has been, latest first. The points are `trail_spacing` metres apart, and the head has gone
    // `trail_lead` metres since the first.
    world_pos trail[TRAIL_POINTS];
    float trail_spacing, trail_lead;
} formation_motion;

typedef struct formation {
    uint32_t order; // The index of its order.
    int32_t shape;  // A throng_formation_shape, or FORMATION_OF_OFFSETS.
    int32_t columns;
    float spacing;
    // Its range of order_storage.offsets, for the shapes that no rule gives.
    int32_t first_offset, offset_count;
    throng_bool has_offsets; // A kept shape has none until its order begins.

    int32_t phase;
    int32_t member_count;          // How many its slots were laid out for; 0 to have them laid out again.
    int32_t archetype;             // That of its widest walker, whose route the guide follows.
    float half_width, front, back; // Metres from the centre to its outermost slots.

    formation_motion motion;
    float remaining;           // Metres along the route from the guide to the goal.
    float waiting_time;        // Seconds for which the guide has had no route.
    float speed_share;         // The share of its pace at which its members can keep up.
    throng_bool is_confined;   // Most of its slots are blocked, as in a narrow street.
    throng_bool guide_is_done; // The guide has come to the end of its route.
} formation;

// What a pass over the agents finds of one order.
typedef struct order_tally {
    int32_t followers, queued;  // The agents that follow it, and those that will.
    int32_t unfinished;         // The followers that have yet to arrive.
    int32_t busy;               // Those that fight, attack, or cannot move for now.
    int32_t going_on;           // Those that will go on to their next order without stopping.
    int32_t patrolling;         // Those that will come round to it again.
    int32_t trailing;           // Those of a patrol that are far from its point.
    int32_t near;               // Those within the crowd at its point. It is counted only at waypoints.
    int32_t cut_off;            // Those that have no route. It is counted only for attacks.
    float distance_sum;         // Metres that the unfinished have to go.
    float least_gap;            // Metres between the point and the nearest body.
    float least_speed;          // The max speed of the slowest.
    vec2 offset_sum;            // Of a patrol's followers, from its point.
    float least_start_distance; // Metres from their mean to the one that is nearest to it.
    int32_t verdict;            // An order_verdict.
} order_tally;

// A member of a formation, while slots are given out.
typedef struct formation_member {
    int32_t slot;     // In the agents' sorted arrays.
    vec2 position;    // Metres to the right of the formation's centre, and ahead of it.
    vec2 free_offset; // One of the offsets to be given out, which is not yet this member's.
    bool is_ranged;
} formation_member;

typedef struct order_storage {
    slot_map queues;     // Of queued_order.
    slot_map formations; // Of formation.
    LIST_OF(vec2) offsets;
    throng_bool needs_review; // A call has changed who follows what since the last step.

    // Scratch, whose counts stay 0. It has room for each order, and for each follower while there are formations.
    LIST_OF(order_tally) tallies;
    LIST_OF(formation_member) members;
    LIST_OF(uint64_t) keys; // KEYS_PER_MEMBER for each.
} order_storage;

enum { KEYS_PER_MEMBER = 4 };

#endif
