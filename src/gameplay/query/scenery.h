// Casts and moves against the scenery, which is everything solid that is not an agent or a target: the level's
// colliders, the blocking modifiers, the props, and a navigation surface that has no colliders.
#ifndef THRONG_GAMEPLAY_QUERY_SCENERY_H
#define THRONG_GAMEPLAY_QUERY_SCENERY_H

#include "collision/character.h"
#include "collision/occluder.h"
#include "crowd/crowd.h"
#include "nav/modifiers/modifiers.h"
#include "throng/query.h"

// A read-only view of the scenery. Many threads may use one at once.
typedef struct scenery {
    const crowd_step *step; // Has the level's colliders, the navigator and the settings.
    const modifier_set *modifiers;
    const slot_map *props;
    const collider_set *prop_colliders;
    bool surface_is_bare; // Whether the navigation surface was loaded without its colliders.
} scenery;

// The collider sets that make up the scenery.
typedef enum scenery_set { SCENERY_LEVEL, SCENERY_BLOCKERS, SCENERY_PROPS, SCENERY_SET_COUNT } scenery_set;

typedef struct scenery_colliders {
    const collider_set *colliders;
    uint32_t layers;
} scenery_colliders;

// Gives one of the sets, and the layers to search in it. `mask` is of the level's layers; blockers and props match any
// mask but 0.
scenery_colliders thg_scenery_get_colliders(const scenery *scenery, scenery_set set, uint32_t mask);

// The navigation surface, if it stands in for the level's colliders. Null otherwise, and for a mask of 0.
const throng_surface *thg_scenery_bare_surface(const scenery *scenery, uint32_t mask);

// Names the collider, modifier or prop that a collider of a set belongs to, in a hit's `what` and `user_data`.
throng_hit thg_scenery_identify(const scenery *scenery, scenery_set set, const collider *collider);

// Finds the first hit of a ray, or of a swept sphere. False when there is none.
bool thg_scenery_cast(const scenery *scenery, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit);

// Whether nothing but `subject` lies between two points. `from` may lie on a surface.
bool thg_has_line_of_sight(const scenery *scenery, vec3 from, vec3 to, uint32_t mask, throng_ref subject);

// Whether anything lies between two points. If so, `found` receives an occluder relative to `from`, unless it is null.
bool thg_find_occluder(const scenery *scenery, vec3 from, vec3 to, uint32_t mask, occluder *found);

// Moves an upright body toward `to`, sliding along the sets up to and including `last_set`. The body's own `colliders`
// is ignored.
world_pos thg_scenery_slide(const scenery *scenery, character body, scenery_set last_set, world_pos from, world_pos to);

// The height of the ground under a body, looking down to `depth` below its feet. -INFINITY when there is none.
float thg_scenery_ground_height(const scenery *scenery, character body, world_pos feet, float depth);

#endif
