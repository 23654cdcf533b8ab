// The scenery: all that is solid and is no agent. That is the colliders, the modifiers that block, and the props;
// and a surface, where it has no colliders.
#ifndef THRONG_PLAY_SCENERY_H
#define THRONG_PLAY_SCENERY_H

#include "level/obstacles.h"
#include "play/play.h"

enum { SCENERY_SETS = 3 };

typedef struct scenery_set {
    const collider_set *colliders;
    uint32_t layers;
} scenery_set;

// One of the sets, with the layers in it that a mask of the level's stands for.
scenery_set scenery_set_for(const playing *game, int which, uint32_t mask);

// A hit with only `what` and `user_data` filled.
throng_hit scenery_name(const playing *game, int which, const collider *met);

// The first thing on a ray or in the way of a sphere. False for none.
bool scenery_cast(const playing *game, vec3 from, vec3 to, float radius, uint32_t mask, throng_hit *hit);

// Whether nothing but `subject` is between two points. The first may lie on a surface.
bool is_in_sight(const playing *game, vec3 from, vec3 to, uint32_t mask, throng_ref subject);

// Takes an upright body toward a place through the first `sets` of the scenery, sliding along it. Its set is ignored.
place scenery_slide(const playing *game, walker body, int sets, place from, place to);

// The height of the ground under a body, down to `depth` below its feet; -INFINITY for none.
float scenery_ground(const playing *game, walker body, place at, float depth);

#endif
