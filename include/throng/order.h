/// Commanding agents: orders, their queues and their formations; and noises, which draw agents without an order.
#ifndef THRONG_ORDER_H
#define THRONG_ORDER_H

#include "types.h"

/// A new order or noise has an index below this, as long as fewer than this many others are under way.
#define THRONG_MAX_ORDERS 767

/// The most orders and noises that can be under way at once, queued ones included.
#define THRONG_ORDER_LIMIT 65536

/// As an order's `facing_deg`: the direction of travel.
#define THRONG_FACING_OF_TRAVEL 1000.0f

/// The id of an order or a noise. It is stale once that has ended. All zero is null.
typedef struct throng_order_id {
    uint32_t index, generation;
} throng_order_id;

/// What an order asks of its agents.
typedef int32_t throng_order_kind;
enum {
    THRONG_ORDER_MOVE = 0,   ///< Go to the position. With `engage` it is an attack-move.
    THRONG_ORDER_ATTACK = 1, ///< Go to the victim and attack it, and nothing else, until it is gone.
    /// Loop for ever through the position and the points that are queued after it. With none queued, go back and forth
    /// between the position and the start.
    THRONG_ORDER_PATROL = 2,
    THRONG_ORDER_FOLLOW = 3, ///< Stay near the victim until it is gone.
    THRONG_ORDER_HOLD = 4,   ///< Hold the present position until the next order.
    THRONG_ORDER_STOP = 5,   ///< Drop every order, and choose targets again.
};

/// How an order has ended.
typedef int32_t throng_order_outcome;
enum {
    THRONG_ORDER_DONE = 0,                ///< The agents have arrived, or have gone on to their next order.
    THRONG_ORDER_AS_NEAR_AS_POSSIBLE = 1, ///< The point is in a wall, or other bodies kept the agents from it.
    THRONG_ORDER_UNREACHABLE = 2,         ///< Some of the agents had no route to the point or the victim.
    THRONG_ORDER_VICTIM_GONE = 3,         ///< The victim has died, broken, been disabled or been removed.
    THRONG_ORDER_REPLACED = 4,            ///< The order's last agents were given something else to do.
    /// The order's last agents have died or been despawned, or none could follow it.
    THRONG_ORDER_AGENTS_GONE = 5,
};

/// The lower-case name of a kind of order, as scenes spell it, or null past the last.
THRONG_API const char *throng_order_kind_name(throng_order_kind kind);

/// The lower-case name of an outcome, or null past the last.
THRONG_API const char *throng_order_outcome_name(throng_order_outcome outcome);

/// The shape of a formation.
typedef int32_t throng_formation_shape;
enum {
    THRONG_FORMATION_NONE = 0,   ///< No formation: the agents go as a crowd, and gather round the point.
    THRONG_FORMATION_KEEP = 1,   ///< As the agents stand when the order begins.
    THRONG_FORMATION_LINE = 2,   ///< One rank, or one of melee agents and one of ranged ones.
    THRONG_FORMATION_BOX = 3,    ///< As many ranks as columns.
    THRONG_FORMATION_WEDGE = 4,  ///< One agent in the first rank, and one more in each of the next.
    THRONG_FORMATION_COLUMN = 5, ///< Up to four abreast. It bends along its route, and its head stops at the point.
};

/// How the agents of an order stand, on the march and at the end.
typedef struct throng_formation {
    throng_formation_shape shape; ///< The formation's shape.
    /// Metres between the centres of neighbours. With 0, it is chosen to suit the widest agent.
    float spacing;
    /// How many agents stand abreast, or for a wedge the most that do. With 0, the shape decides.
    int32_t columns;
    uint32_t reserved[5]; ///< Reserved for later versions.
} throng_formation;

/// An order. Start from throng_default_order_def.
typedef struct throng_order_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_vec3 position; ///< Where a move or a patrol leads.
    /// Metres from `position` within which an agent has arrived; or the gap that a follower keeps.
    float radius;
    /// Whether the agents stop to fight hostile agents on the way. An attack order ignores this.
    throng_bool engage;
    throng_order_kind kind; ///< What to do.
    throng_ref victim;      ///< The agent, target or prop to attack or follow. Null for the other kinds.
    /// Whether the order runs after the agents' earlier orders, instead of replacing them.
    throng_bool queue;
    /// The formation of a move, a patrol or a follow.
    throng_formation formation;
    /// For a move: the yaw of the formation and of the agents at the end, in degrees; or THRONG_FACING_OF_TRAVEL.
    float facing_deg;
    /// Whether the group goes at the pace of its slowest. A formation always does.
    throng_bool match_speed;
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

/// Gives agents an order, which replaces their targets, overrides and held positions. When the order ends it raises a
/// throng_order_event, and its agents go on to their next order or choose targets again. Moves to the same place with
/// no queue, formation, facing or matched speed are merged into one order. `order` may be null.
THRONG_API throng_status throng_agents_order(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                             int32_t count, const throng_order_def *def, throng_order_id *order);

/// Like throng_agents_order, but in a custom formation, so the def must have none. Pass `count` offsets from the
/// order's point, for a yaw of 0, with +Z ahead. Throng assigns an offset to each agent. As agents die, the last
/// offsets are left empty.
THRONG_API throng_status throng_agents_order_with_offsets(throng_world *world, const throng_agent_id *agents,
                                                          size_t agent_stride, int32_t count,
                                                          const throng_vec2 *offsets, size_t offset_stride,
                                                          const throng_order_def *def, throng_order_id *order);

/// A noise. Start from throng_default_noise_def.
typedef struct throng_noise_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_vec3 position;  ///< Where the noise is made.
    float radius;          ///< Metres within which the noise is heard, through walls too.
    float duration;        ///< Seconds for which the noise attracts agents.
    uint32_t mask;         ///< The layers of the agents that hear the noise.
    throng_bool distracts; ///< Whether the noise attracts even agents that see their prey, as a decoy does.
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

/// Makes a noise. The agents that hear it become fully aware, and go toward it until they see their prey. It does not
/// attract agents that have an order, a target override, a destination or a position to hold.
THRONG_API throng_status throng_world_make_noise(throng_world *world, const throng_noise_def *def);

#endif
