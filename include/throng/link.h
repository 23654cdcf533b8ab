/// Links: ladders, drops, jumps and portals, which join two places on a world's surface. They outlive a bake.
#ifndef THRONG_LINK_H
#define THRONG_LINK_H

#include "types.h"

/// Names one link for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_link_id {
    uint32_t index, generation;
} throng_link_id;

/// The path that a body takes from one end to the other.
typedef int32_t throng_link_path;
enum {
    THRONG_LINK_LADDER = 0, ///< Straight up or down at the lower end, and level at the upper.
    THRONG_LINK_JUMP = 1,   ///< An arc of `arc_height`. With none, it is a drop.
    THRONG_LINK_PORTAL = 2, ///< It waits where it entered, and is then at the other end.
};

/// A link. Start from throng_default_link_def.
typedef struct throng_link_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_link_path path; ///< How a body crosses. Nothing blocks it meanwhile, and it can still be hit.
    throng_vec3 from, to;  ///< Its ends, on the ground.
    throng_bool both_ways; ///< Whether it leads back too.
    float radius;       ///< Metres from an end within which agents enter. One that fits nowhere there does not use it.
    float cost;         ///< The metres of open ground that it is worth to a route.
    float duration;     ///< Seconds that a crossing takes.
    float interval;     ///< Seconds between one agent's entering and the next's. The others queue.
    float arc_height;   ///< Of a jump, in metres.
    uint32_t mask;      ///< The layers of the agents that use it.
    throng_bool baked;  ///< Whether it is a drop that the bake found. The next bake of its place removes it.
    uint64_t user_data; ///< The game's own.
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

/// Changes a link. Those who are on it go on as they began.
THRONG_API throng_status throng_link_set(throng_world *world, throng_link_id link, const throng_link_def *def);

/// Reads a link into an initialised def.
THRONG_API throng_status throng_link_get(const throng_world *world, throng_link_id link, throng_link_def *def,
                                         throng_error *error);

/// Removes a link. Those who are on it get across.
THRONG_API throng_status throng_link_destroy(throng_world *world, throng_link_id link);

#endif
