/// Queries: rays, sweeps, overlaps and the nearest agents.
///
/// An agent's shape is a sphere, or an upright capsule when it is tall, standing on its feet, and its hitboxes. Queries
/// change nothing, see every call made since the last step, and take time in step with the region asked about.
#ifndef THRONG_QUERY_H
#define THRONG_QUERY_H

#include "types.h"

/// What a query asks.
typedef int32_t throng_query_kind;
enum {
    /// The first thing on a ray, or in the way of a sphere of `radius`, from `from` to `to`.
    THRONG_QUERY_FIRST_HIT = 0,
    THRONG_QUERY_ALL_HITS = 1, ///< Every agent on such a ray or sweep up to the first collider, and that.
    THRONG_QUERY_SPHERE = 2,   ///< All that overlaps a sphere of `radius` round `from`.
    THRONG_QUERY_CAPSULE = 3,  ///< All within `radius` of the line from `from` to `to`.
    THRONG_QUERY_BOX = 4,      ///< All that overlaps a box of `half_extents` and `rotation` round `from`.
    /// All within `half_angle_deg` of the line from `from` to `to`, and no further from `from` than `to` is.
    THRONG_QUERY_CONE = 5,
    THRONG_QUERY_NEAREST = 6, ///< As many as there is room for of the nearest to `from`, within `radius`.
};

/// One of an agent's two positions.
typedef int32_t throng_positions;
enum {
    THRONG_POSITIONS_SIMULATED = 0, ///< The truth, which is the same on every machine.
    THRONG_POSITIONS_DRAWN = 1,     ///< Where throng_write_instances last put it, which is what the player saw.
};

/// A query. Start from throng_default_query_def, and fill the fields that its kind names.
typedef struct throng_query_def {
    uint32_t size;            ///< The size of this struct, set by its default function.
    throng_query_kind kind;   ///< What it asks.
    throng_vec3 from, to;     ///< Its ends.
    float radius;             ///< In metres; 0 makes a ray.
    throng_vec3 half_extents; ///< Of a box, in metres.
    throng_quat rotation;     ///< Of a box.
    float half_angle_deg;     ///< Of a cone.
    uint32_t mask;            ///< The layers of the agents that it finds.
    /// The layers of the colliders that it finds; none by default. With any, it finds props and the flow modifiers that
    /// block agents too.
    uint32_t collider_mask;
    throng_positions positions; ///< Where it takes agents to be.
} throng_query_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_query_def_init(throng_query_def *def, size_t size);

/// The default def for a kind, at a point.
static inline throng_query_def throng_default_query_def(throng_query_kind kind, throng_vec3 from)
{
    throng_query_def def;
    throng_query_def_init(&def, sizeof def);
    def.kind = kind;
    def.from = def.to = from;
    return def;
}

/// One thing that a query found.
typedef struct throng_hit {
    uint32_t size; ///< The size of this struct. Set it in the first element before the call.
    /// An agent, a collider, a prop or a flow modifier; none for the walls of a surface without colliders.
    throng_ref what;
    uint64_t user_data; ///< Its own.
    float distance;     ///< Metres that a ray or a sweep went; otherwise from `from` to its surface. 0 inside it.
    throng_vec3 point;  ///< On its surface there.
    throng_vec3 normal; ///< A unit vector out of it.
    int32_t hitbox;     ///< The tag of the nearest of an agent's hitboxes that were met, or 0.
} throng_hit;

/// Answers a query with up to `capacity` hits, in order of distance, then of kind, then of index. Their stride is the
/// size in the first. `count` receives how many there are in all, and THRONG_PARTIAL means that only the nearest
/// fitted. With `hits` null it only counts.
THRONG_API throng_status throng_world_query(const throng_world *world, const throng_query_def *def, throng_hit *hits,
                                            int32_t capacity, int32_t *count, throng_error *error);

#endif
