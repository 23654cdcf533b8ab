/// Flow modifiers: doors, barricades and mud, stamped onto a world's surface without a new bake.
///
/// They overlap and come off in any order, and outlive a bake. A change costs time in step with the modifier's size;
/// the fields then follow within their budget.
#ifndef THRONG_MODIFIER_H
#define THRONG_MODIFIER_H

#include "level.h"
#include "types.h"

/// Names one modifier for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_modifier_id {
    uint32_t index, generation;
} throng_modifier_id;

/// A modifier's outline on the ground.
typedef int32_t throng_modifier_shape;
enum {
    THRONG_MODIFIER_BOX = 0,  ///< Of `half_extents`.
    THRONG_MODIFIER_DISC = 1, ///< Of `radius`, and as high as a box would be.
};

/// What routes make of a modifier.
typedef int32_t throng_modifier_route;
enum {
    THRONG_ROUTE_BLOCKED = 0, ///< Routes go round it.
    THRONG_ROUTE_COSTLY = 1,  ///< Routes count its ground `cost` times.
    THRONG_ROUTE_FREE = 2,    ///< Routes go through it, so the crowd presses on one that blocks agents.
};

/// A modifier. Start from throng_default_modifier_def.
typedef struct throng_modifier_def {
    uint32_t size;               ///< The size of this struct, set by its default function.
    throng_modifier_shape shape; ///< Its outline.
    throng_vec3 position;        ///< Of its centre; in the collider's own frame when it rides on one.
    float yaw;                   ///< Of a box; in the collider's own frame when it rides on one.
    throng_vec3 half_extents;    ///< In metres. It acts on the floors that it stands on or reaches.
    float radius;                ///< Of a disc, in metres.
    throng_bool blocks_agents;   ///< Whether bodies are kept out of it. Those under a new one are moved out.
    throng_modifier_route route; ///< What routes make of it.
    float cost;                  ///< For THRONG_ROUTE_COSTLY. Where several overlap, the highest counts.
    throng_collider_id collider; ///< What it rides on, and is destroyed with; or null.
    float move_threshold;        ///< Metres that any part of it moves before the routes are stamped again.
    uint32_t mask;               ///< The layers of the agents that heed it. The rest pass, on routes of their own.
    uint32_t reserved;           ///< Room to grow.
    uint64_t user_data;          ///< The game's own. Hits carry it.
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

/// Tells whether a modifier, were it added, would cut any of some points off from a target, for agents of an archetype.
/// `cut_off` receives the index of the first such point, or -1. One that has no route now does not count. It builds a
/// whole field, on the calling thread.
THRONG_API throng_status throng_modifier_would_cut(const throng_world *world, const throng_modifier_def *def,
                                                   throng_target_id target, throng_archetype_id archetype,
                                                   const throng_vec3 *points, size_t stride, int32_t count,
                                                   int32_t *cut_off, throng_error *error);

#endif
