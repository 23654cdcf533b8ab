// Lines of sight against colliders. A blocked line also gives an occluder, whose shadow rules out other lines from the
// same eye without a ray for each.
#ifndef THRONG_COLLISION_OCCLUDER_H
#define THRONG_COLLISION_OCCLUDER_H

#include "collision/colliders.h"

enum { MAX_OCCLUDER_CORNERS = 4 };

// A flat convex polygon that no ray passes through: a mesh's triangle, a box's face, a straight wall of tiles, or a
// cross-section of a sphere or a capsule.
typedef struct occluder {
    vec3 corners[MAX_OCCLUDER_CORNERS]; // in order round it, relative to the start of the line
    int32_t corner_count;               // 0 when the line is blocked by nothing that has such a polygon
} occluder;

// Whether any solid collider on these layers blocks a line. If one does, `found` is filled, unless it is null.
bool thg_colliders_block_line(const collider_set *set, vec3 from, vec3 to, uint32_t layers, occluder *found);

// What an occluder hides from an eye. Positions are relative to the eye.
typedef struct shadow {
    vec3 normals[MAX_OCCLUDER_CORNERS + 1]; // inward: of the planes through the eye and each edge, and then its own
    float distance;                         // from the eye to the occluder's plane
} shadow;

// Makes the shadow of an occluder whose corners are relative to the eye. False when the occluder is seen edge on.
bool thg_shadow_init(shadow *self, const occluder *caster);

static inline bool shadow_contains_box(const shadow *self, vec3 centre, vec3 half_extents)
{
    for (int i = 0; i <= MAX_OCCLUDER_CORNERS; i++) {
        float depth = vec3_dot(self->normals[i], centre) - vec3_dot(vec3_abs(self->normals[i]), half_extents);
        if (depth <= (i == MAX_OCCLUDER_CORNERS ? self->distance : 0)) return false;
    }
    return true;
}

#endif
