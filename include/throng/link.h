/// Links (off-mesh links): ladders, drops, jumps and portals, which join two places on a world's surface. They remain
/// after a new bake.
#ifndef THRONG_LINK_H
#define THRONG_LINK_H

#include "types.h"

/// The id of a link. It is stale once the link is gone. All zero is null.
typedef struct throng_link_id {
    uint32_t index, generation;
} throng_link_id;

/// The path that a body takes from one end to the other.
typedef int32_t throng_link_path;
enum {
    THRONG_LINK_LADDER = 0, ///< Straight up or down at the lower end, and level at the upper.
    THRONG_LINK_JUMP = 1,   ///< An arc of `arc_height`. With a height of 0, it is a drop.
    THRONG_LINK_PORTAL = 2, ///< The agent waits where it entered, and then appears at the other end.
};

/// A link. Start from throng_default_link_def.
typedef struct throng_link_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_link_path path; ///< How an agent crosses. Nothing blocks it meanwhile, and it can still be hit.
    throng_vec3 from, to;  ///< The link's two ends, on the ground.
    throng_bool both_ways; ///< Whether the link also leads from `to` to `from`.
    /// Metres from an end within which agents enter. An agent too large to stand there does not use the link.
    float radius;
    float cost;         ///< The link's cost to a route, in metres of open ground.
    float duration;     ///< Seconds that a crossing takes.
    float interval;     ///< Seconds between two agents entering. The others queue.
    float arc_height;   ///< The height of a jump, in metres.
    uint32_t mask;      ///< The layers of the agents that use the link.
    throng_bool baked;  ///< Whether the link is a drop that the bake found. The next bake of its region removes it.
    uint64_t user_data; ///< Any value that the game wants to keep with the link.
} throng_link_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_link_def_init(throng_link_def *def, size_t size);

/// The default def: a ladder between two points.
static inline throng_link_def throng_default_link_def(throng_vec3 from, throng_vec3 to)
{
    throng_link_def def;
    throng_link_def_init(&def, sizeof def);
    def.from = from;
    def.to = to;
    return def;
}

/// Adds a link. `link` may be null.
THRONG_API throng_status throng_link_create(throng_world *world, const throng_link_def *def, throng_link_id *link);

/// Changes a link. Agents that are on it finish the crossing that they began.
THRONG_API throng_status throng_link_set(throng_world *world, throng_link_id link, const throng_link_def *def);

/// Reads a link into an initialised def.
THRONG_API throng_status throng_link_get(const throng_world *world, throng_link_id link, throng_link_def *def,
                                         throng_error *error);

/// Removes a link. Agents that are on it still get across.
THRONG_API throng_status throng_link_destroy(throng_world *world, throng_link_id link);

#endif
