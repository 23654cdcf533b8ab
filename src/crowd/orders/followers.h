// One agent's part in its orders: beginning one, queueing one, and leaving one.
#ifndef THRONG_CROWD_ORDERS_FOLLOWERS_H
#define THRONG_CROWD_ORDERS_FOLLOWERS_H

#include "crowd/orders/orders.h"

// Steps between reviews of the orders, and between an agent's looks for its slot or its victim.
enum { ORDER_REVIEW_STEPS = 8 };

static inline queued_order *queue_entry(const order_storage *storage, uint32_t index)
{
    return (queued_order *)storage->queues.items + index;
}

// The order at the front of a follower's queue. Null if there is none, or `follower` is null.
static inline order *next_order(const crowd *crowd, const order_follower *follower)
{
    if (!follower || !follower->last_queued) return NULL;
    const queued_order *last = queue_entry(&crowd->orders, follower->last_queued - 1);
    return order_at(&crowd->targets, queue_entry(&crowd->orders, last->next)->order);
}

// An order's formation, or null.
static inline formation *formation_of(const crowd *crowd, const order *order)
{
    return order->formation ? (formation *)crowd->orders.formations.items + (order->formation - 1) : NULL;
}

static inline int32_t goal_slot_of_order(const order *order)
{
    return FIRST_ORDER_SLOT + (int32_t)order->goal.id.index;
}

// Whether a follower looks for its slot or its victim in this step. Agents take turns, by their indices.
static inline bool is_due_to_look(const order_follower *follower, const crowd_step *step, uint32_t agent_index)
{
    return !(follower->flags & FOLLOWER_HAS_LOOKED) || (step->number + agent_index) % ORDER_REVIEW_STEPS == 0;
}

static inline void put_follower_flag(order_follower *follower, uint32_t flag, bool is_set)
{
    follower->flags = is_set ? follower->flags | flag : follower->flags & ~flag;
}

// The speed at which the agent in a slot can go now, in m/s.
static inline float top_speed_at(const crowd *crowd, int32_t slot)
{
    float max_speed = thg_random_trait(crowd_def_at(crowd, slot)->movement.max_speed, crowd->salts[TRAIT_MAX_SPEED],
                                       crowd->agents.now.bodies[slot].index);
    return min_float(max_speed * crowd->agents.now.steering_states[slot].speed_multiplier, SPEED_LIMIT);
}

// Whether an agent is of a kind that can follow an order. An order's own victim never does.
bool thg_can_follow_order(const crowd *crowd, int32_t slot, const order *order);

// Has an agent follow an order after those that it has. There must be room for its record, and for a queue entry.
void thg_crowd_queue_order(crowd *crowd, const crowd_step *step, int32_t slot, order *queued);

// Ends an agent's part in its order, and has it begin the next, or choose a target.
void thg_crowd_finish_order(crowd *crowd, const crowd_step *step, int32_t slot, throng_order_outcome outcome);

// Clears the record and the queue of an agent, which has left its orders for the given reason.
void thg_crowd_drop_orders(crowd *crowd, const body *body, throng_order_outcome outcome);

// The way from a position toward an order's goal.
typedef struct route_sample {
    vec2 direction;
    float distance; // Metres.
    int32_t zone;
} route_sample;

// Samples an order's flow field for an archetype. Where no field leads, the way is straight.
route_sample thg_sample_order_route(const crowd_step *step, const order *order, const throng_archetype_def *def,
                                    world_pos at);

// Whether a body can walk straight to a point while it follows an order. `to->y` receives the height of the ground
// there. It is true wherever no field knows better, and for flyers.
bool thg_can_walk_straight(const crowd_step *step, const order *order, const throng_archetype_def *def, world_pos from,
                           world_pos *to);

#endif
