// What an order adds to steering: the guidance of a formation or a victim, a matched pace, and a facing at the end.
// The guidance is worked out before the sweep, in crowd/orders/guidance.c and gameplay/combat/ordered_attacks.c.
#ifndef THRONG_CROWD_STEERING_ORDER_STAGE_H
#define THRONG_CROWD_STEERING_ORDER_STAGE_H

#include "crowd/steering/simd_batch.h"

// A guided agent counts as this many metres from its goal. It then never settles there, or slows for it, since its
// order decides when it has arrived.
#define GUIDED_DISTANCE 1e6f

_Static_assert(offsetof(order_follower, facing) == offsetof(order_follower, route_speed) + 4,
               "guided_steering reads these as a pair");

// The steering that each agent's order asks for, at most 1 long. `facing` receives the way to face.
static inline wide2 guided_steering(const simd_batch *batch, agent_lanes *agents, wide2 *facing)
{
    const order_follower *followers = batch->crowd->targets.followers.items;
    wide_int x, z, route_speed, packed_facing;
    gather_strided_pairs(batch, agents, &followers->velocity, sizeof *followers, &x, &z);
    gather_strided_pairs(batch, agents, &followers->route_speed, sizeof *followers, &route_speed, &packed_facing);
    // steering = limit((velocity + route_direction * route_speed) / top speed, 1)
    wide2 velocity =
        w2_add((wide2){w_from_bits(x), w_from_bits(z)}, w2_mul(agents->route_direction, w_from_bits(route_speed)));
    wide top_speed = w_at_least(w_mul(agents->max_speed, agents->speed_multiplier), 1e-3f);
    *facing = w2_normalize(w2_select(wi_is(packed_facing, 0), velocity, w2_unpack(packed_facing)));
    agents->distance = agents->standoff_distance = w_splat(GUIDED_DISTANCE);
    agents->flags = wi_mask(agents->flags, ~(uint32_t)STEERING_WANDERING);
    return w2_clamp_length(w2_mul(velocity, w_div(w_splat(1), top_speed)), w_splat(1));
}

// Lowers the max speed of an order's agents to its matched pace. A formation sets its members' speeds by itself.
static inline void match_pace(const order *order, agent_lanes *agents)
{
    if (order->pace > 0 && !order->formation)
        agents->max_speed =
            w_min(agents->max_speed, w_div(w_splat(order->pace), w_at_least(agents->speed_multiplier, 1e-3f)));
}

// Turns the agents that have settled at an order's point to its facing, if it has one.
static inline void face_as_ordered(const order *order, agent_lanes *agents)
{
    if (order_has_facing(order))
        agents->goal_facing =
            w2_select(wi_has_bits(agents->status, STATUS_SETTLED), w2_splat(order->facing), agents->goal_facing);
}

#endif
