/// Sending agents to a point with no target of the game's: by a move order, or by a noise.
#ifndef THRONG_ORDER_H
#define THRONG_ORDER_H

#include "types.h"

/// The most orders and noises that can be under way at once.
#define THRONG_MAX_ORDERS 767

/// Names one order or noise while it is under way, and nothing afterwards. All zero is null.
typedef struct throng_order_id {
    uint32_t index, generation;
} throng_order_id;

/// A move order. Start from throng_default_order_def.
typedef struct throng_order_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_vec3 position; ///< Where to gather.
    float radius;         ///< Metres from it within which an agent has arrived. The rest settle round those.
    throng_bool engage;   ///< Whether they break off for hostiles on the way.
} throng_order_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_order_def_init(throng_order_def *def, size_t size);

/// The default def for a point.
static inline throng_order_def throng_default_order_def(throng_vec3 position)
{
    throng_order_def def;
    throng_order_def_init(&def, sizeof def);
    def.position = position;
    return def;
}

/// Sends agents to a point, in place of their targets, overrides and held positions. Orders to one place are one order,
/// whose field is built only as far as its agents need. It ends when all of them have settled, and they then choose
/// targets again. `order` may be null.
THRONG_API throng_status throng_agents_order(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                             int32_t count, const throng_order_def *def, throng_order_id *order);

/// A noise. Start from throng_default_noise_def.
typedef struct throng_noise_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_vec3 position;  ///< Where it is made.
    float radius;          ///< Metres within which it is heard, through walls too.
    float duration;        ///< Seconds for which it draws agents.
    uint32_t mask;         ///< The layers of the agents that hear it.
    throng_bool distracts; ///< Whether it draws even those who see their prey, as a decoy does.
} throng_noise_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_noise_def_init(throng_noise_def *def, size_t size);

/// The default def for a place and a radius.
static inline throng_noise_def throng_default_noise_def(throng_vec3 position, float radius)
{
    throng_noise_def def;
    throng_noise_def_init(&def, sizeof def);
    def.position = position;
    def.radius = radius;
    return def;
}

/// Makes all who hear a noise fully aware, and draws them to it until they see their prey. Those with an order, an
/// override, a destination or a position to hold are not drawn.
THRONG_API throng_status throng_world_make_noise(throng_world *world, const throng_noise_def *def);

#endif
