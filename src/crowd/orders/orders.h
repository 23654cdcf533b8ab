// Orders and noises: goals that last only while agents are on their way to them. The files of this folder are:
//
//   orders.c            adds and removes orders, and makes noises
//   followers.c         starts and ends one agent's part in an order, and keeps its queue
//   order_progress.c    the step's pass, which finds who has arrived and which orders are over
//   formation_slots.c   lays out a formation's slots, and gives them to its members
//   formation_march.c   moves a formation along its route
//   guidance.c          tells the members of formations, and followers, how to steer
//
// Victims are found and attacked by gameplay/combat/ordered_attacks.c, which knows of props and weapons.
#ifndef THRONG_CROWD_ORDERS_ORDERS_H
#define THRONG_CROWD_ORDERS_ORDERS_H

#include "base/debug_draw.h"
#include "base/origin_shift.h"
#include "base/strided.h"
#include "crowd/crowd.h"

extern const throng_param_table thg_order_def_table, thg_noise_def_table;
// Each ends in a null.
extern const char *const thg_order_kind_names[THRONG_ORDER_STOP + 2];
extern const char *const thg_order_outcome_names[THRONG_ORDER_AGENTS_GONE + 2];

// The widest spacing of a formation, and the farthest that a slot lies from its centre along each axis, in metres.
#define MAX_FORMATION_SPACING 100.0f
#define MAX_FORMATION_OFFSET 4000.0f

static inline bool kind_has_goal(throng_order_kind kind) { return kind < THRONG_ORDER_HOLD; }
static inline bool kind_has_victim(throng_order_kind kind)
{
    return kind == THRONG_ORDER_ATTACK || kind == THRONG_ORDER_FOLLOW;
}
static inline bool kind_allows_formation(throng_order_kind kind)
{
    return kind_has_goal(kind) && kind != THRONG_ORDER_ATTACK;
}

// A checked order, and who it is for.
typedef struct order_request {
    const throng_order_def *def;
    strided_array agents;  // Of live throng_agent_id.
    strided_array offsets; // Of vec2, one for each agent, if `has_offsets`.
    int32_t count;
    bool has_offsets;
} order_request;

// Gives agents an order, and gives its index. On failure nothing changes.
throng_status thg_crowd_give_order(crowd *crowd, const crowd_step *step, heap *heap, const order_request *request,
                                   uint32_t *index, throng_error *error);

// Alerts the agents that hear a noise, and draws those that are free to come. On failure nothing changes.
throng_status thg_crowd_make_noise(crowd *crowd, const crowd_step *step, heap *heap, const throng_noise_def *def,
                                   throng_error *error);

// Sends one agent to a position for a time, as a noise there would. One that has an order, or that a noise would not
// draw, stays as it is.
throng_status thg_crowd_investigate(crowd *crowd, const crowd_step *step, heap *heap, int32_t slot, vec3 position,
                                    float seconds);

// Makes room for the agents whose indices are below `agent_count` to follow any order. False when out of memory.
bool thg_orders_reserve_followers(crowd *crowd, heap *heap, int32_t agent_count);
// Whether the followers of some order under way need that room.
bool thg_orders_need_followers(const targets *targets);

// Has an agent drop its orders and follow another, which may be null. An agent that cannot follow it stays as it is.
void thg_crowd_replace_orders(crowd *crowd, const crowd_step *step, int32_t slot, order *next);
// Takes an agent that is about to be despawned out of its orders.
void thg_crowd_forget_orders(crowd *crowd, int32_t slot);
// How many orders wait in the queue of the agent with an index.
int32_t thg_count_queued_orders(const crowd *crowd, uint32_t agent_index);
// Whether an agent has a slot in a formation, and where that is now.
bool thg_find_slot(const crowd *crowd, const body *body, vec3 *position);

// Moves agents on through their queues, marks the orders that have ended, marches the formations, and asks the
// navigator, unless that is null, for the routes that orders need. Returns whether any order has ended.
bool thg_crowd_update_orders(crowd *crowd, const crowd_step *step, navigator *navigator);
// Removes the orders that are marked as ended.
void thg_crowd_remove_ended_orders(crowd *crowd);

void thg_orders_destroy(order_storage *storage, heap *heap);
uint64_t thg_orders_hash(uint64_t hash, const crowd *crowd);
// The targets must be archived first.
void thg_orders_archive(archive *self, crowd *crowd);
// The targets and the agents must have been validated first.
bool thg_orders_validate(const crowd *crowd);
void thg_orders_shift_origin(crowd *crowd, origin_shift *shift);
// Draws each order's point or victim, the queues that lead on from it, and the slots of formations.
void thg_draw_orders(const crowd *crowd, const debug_draw *draw);

#endif
