// The scenery: all that is solid and is no agent. That is the colliders, the modifiers that block, and the props;
// and a surface, where it has no colliders.
#ifndef THRONG_GAMEPLAY_QUERY_SCENERY_H
#define THRONG_GAMEPLAY_QUERY_SCENERY_H

#include "collision/character.h"
#include "gameplay/gameplay.h"

enum { SCENERY_SET_COUNT = 3 };

typedef struct scenery_colliders {
    const collider_set *colliders;
    uint32_t layers;
} scenery_colliders;

// One of the sets, with the layers in it that a mask of the level's stands for.
scenery_colliders thg_scenery_get_colliders(const playing *game, int which, uint32_t mask);

// A hit with only `what` and `user_data` filled.
throng_hit thg_scenery_identify(const playing *game, int which, const collider *met);

// The first thing on a ray or in the way of a sphere. False for none.
bool thg_scenery_cast(const playing *game, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit);

// Whether nothing but `subject` is between two points. The first may lie on a surface.
bool thg_has_line_of_sight(const playing *game, vec3 from, vec3 to, uint32_t mask, throng_ref subject);

// Takes an upright body toward a place through the first `sets` of the scenery, sliding along it. Its set is ignored.
world_pos thg_scenery_slide(const playing *game, character body, int sets, world_pos from, world_pos to);

// The height of the ground under a body, down to `depth` below its feet; -INFINITY for none.
float thg_scenery_ground_height(const playing *game, character body, world_pos at, float depth);

#endif
