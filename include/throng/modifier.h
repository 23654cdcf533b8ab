/// Flow modifiers (dynamic obstacles and cost areas): doors, barricades and mud, which change a world's surface without
/// a new bake.
///
/// Modifiers can overlap, can be removed in any order, and remain after a new bake. A change costs time in proportion
/// to the modifier's size. The flow fields then follow, within their budget.
#ifndef THRONG_MODIFIER_H
#define THRONG_MODIFIER_H

#include "level.h"
#include "types.h"

/// The id of a modifier. It is stale once the modifier is gone. All zero is null.
typedef struct throng_modifier_id {
    uint32_t index, generation;
} throng_modifier_id;

/// A modifier's outline on the ground.
typedef int32_t throng_modifier_shape;
enum {
    THRONG_MODIFIER_BOX = 0,  ///< A box of `half_extents`.
    THRONG_MODIFIER_DISC = 1, ///< A disc of `radius`, as high as the box would be.
};

/// How routes treat a modifier.
typedef int32_t throng_modifier_route;
enum {
    THRONG_ROUTE_BLOCKED = 0, ///< Routes go round the modifier.
    THRONG_ROUTE_COSTLY = 1,  ///< Routes multiply the cost of the modifier's ground by `cost`.
    THRONG_ROUTE_FREE = 2,    ///< Routes ignore the modifier, so the crowd presses on one that blocks agents.
};

/// A modifier. Start from throng_default_modifier_def.
typedef struct throng_modifier_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    throng_modifier_shape shape; ///< The modifier's outline.
    throng_vec3 position;        ///< The centre. With a `collider`, it is in that collider's frame.
    float yaw;                   ///< The yaw of a box. With a `collider`, it is in that collider's frame.
    /// Half the size, in metres. The modifier acts on the floors that it stands on or reaches.
    throng_vec3 half_extents;
    float radius;                ///< The radius of a disc, in metres.
    throng_bool blocks_agents;   ///< Whether the modifier keeps agents out. Agents under a new one are moved out.
    throng_modifier_route route; ///< How routes treat the modifier.
    /// The cost factor for THRONG_ROUTE_COSTLY. Where several overlap, the highest counts.
    float cost;
    throng_collider_id collider; ///< The collider that the modifier is attached to and is destroyed with; or null.
    float move_threshold;        ///< How far any part of the modifier may move before routes are updated, in metres.
    /// The layers of the agents that the modifier affects. The rest pass, on routes of their own.
    uint32_t mask;
    uint32_t reserved;  ///< Reserved for later versions.
    uint64_t user_data; ///< Any value. Hits report it.
} throng_modifier_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_modifier_def_init(throng_modifier_def *def, size_t size);

/// The default def: a box that blocks both agents and routes.
static inline throng_modifier_def throng_default_modifier_def(void)
{
    throng_modifier_def def;
    throng_modifier_def_init(&def, sizeof def);
    return def;
}

/// Adds a modifier. `modifier` may be null.
THRONG_API throng_status throng_modifier_create(throng_world *world, const throng_modifier_def *def,
                                                throng_modifier_id *modifier);

/// Changes a modifier. If only its position or yaw changes, it sweeps agents ahead of it.
THRONG_API throng_status throng_modifier_set(throng_world *world, throng_modifier_id modifier,
                                             const throng_modifier_def *def);

/// Reads a modifier into an initialised def.
THRONG_API throng_status throng_modifier_get(const throng_world *world, throng_modifier_id modifier,
                                             throng_modifier_def *def, throng_error *error);

/// Removes a modifier.
THRONG_API throng_status throng_modifier_destroy(throng_world *world, throng_modifier_id modifier);

/// Tells whether adding a modifier would cut any of the points off from a target, for agents of an archetype. `cut_off`
/// receives the index of the first such point, or -1. A point that has no route now does not count. The call builds a
/// whole flow field, on the calling thread.
THRONG_API throng_status throng_modifier_would_cut(const throng_world *world, const throng_modifier_def *def,
                                                   throng_target_id target, throng_archetype_id archetype,
                                                   const throng_vec3 *points, size_t stride, int32_t count,
                                                   int32_t *cut_off, throng_error *error);

#endif
