/// Queries: ray casts, sphere casts, overlaps and the nearest agents.
///
/// An agent's shape is a sphere, or an upright capsule if it is tall, standing on its feet, plus its hitboxes. Queries
/// change nothing, see every call made since the last step, and take time in proportion to the region that they cover.
#ifndef THRONG_QUERY_H
#define THRONG_QUERY_H

#include "types.h"

/// The kind of a query.
typedef int32_t throng_query_kind;
enum {
    /// The first thing on a ray, or in the way of a sphere of `radius`, from `from` to `to`.
    THRONG_QUERY_FIRST_HIT = 0,
    THRONG_QUERY_ALL_HITS = 1, ///< Every agent on that ray or sweep up to the first collider, and that collider.
    THRONG_QUERY_SPHERE = 2,   ///< Everything that overlaps a sphere of `radius` round `from`.
    THRONG_QUERY_CAPSULE = 3,  ///< Everything within `radius` of the line from `from` to `to`.
    THRONG_QUERY_BOX = 4,      ///< Everything that overlaps a box of `half_extents` and `rotation` round `from`.
    /// Everything within `half_angle_deg` of the line from `from` to `to`, and no farther from `from` than `to` is.
    THRONG_QUERY_CONE = 5,
    THRONG_QUERY_NEAREST = 6, ///< The nearest to `from` within `radius`, as many as the output has room for.
};

/// Which of an agent's two positions a query tests.
typedef int32_t throng_positions;
enum {
    THRONG_POSITIONS_SIMULATED = 0, ///< The simulated position, which is the same on every machine.
    THRONG_POSITIONS_DRAWN = 1,     ///< Where throng_write_instances last drew the agent, which is what the player saw.
};

/// A query. Start from throng_default_query_def, and fill the fields that its kind names.
typedef struct throng_query_def {
    uint32_t size;            ///< The size of this struct, set by its default function.
    throng_query_kind kind;   ///< The kind of query.
    throng_vec3 from, to;     ///< The start and the end. Some kinds use only `from`.
    float radius;             ///< The radius, in metres; 0 makes a ray.
    throng_vec3 half_extents; ///< Half the size of a box, in metres.
    throng_quat rotation;     ///< The rotation of a box.
    float half_angle_deg;     ///< Half the angle of a cone.
    uint32_t mask;            ///< The layers of the agents that the query finds.
    /// The layers of the colliders that the query finds; none by default. Unless this is 0, it also finds props, and
    /// the flow modifiers that block agents.
    uint32_t collider_mask;
    throng_positions positions; ///< Which position of each agent is tested.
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
    /// What was found: an agent, a collider, a prop or a flow modifier; none for the walls of a surface without
    /// colliders.
    throng_ref what;
    uint64_t user_data; ///< The user data of what was found.
    /// Metres along a ray or a sweep. For other kinds, metres from `from` to the surface that was found, or 0 inside
    /// it.
    float distance;
    throng_vec3 point;  ///< The point on that surface.
    throng_vec3 normal; ///< The outward normal there, a unit vector.
    int32_t hitbox;     ///< The tag of the agent's nearest hitbox that the query met, or 0.
} throng_hit;

/// Runs a query, and writes up to `capacity` hits, sorted by distance, then kind, then index. The array's stride is the
/// `size` in its first element. `count` receives how many hits there are in all, and THRONG_PARTIAL means that only the
/// nearest fitted. With `hits` null, the call only counts.
THRONG_API throng_status throng_world_query(const throng_world *world, const throng_query_def *def, throng_hit *hits,
                                            int32_t capacity, int32_t *count, throng_error *error);

#endif
