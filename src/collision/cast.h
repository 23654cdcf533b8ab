// Rays and swept spheres.
#ifndef THRONG_LEVEL_CAST_H
#define THRONG_LEVEL_CAST_H

#include "base/units.h"
#include "level/facets.h"

// Where a sphere that starts at the origin first touches a facet.
typedef struct touch {
    float share; // of the way
    vec3 point, normal;
} touch;

// False when it does not touch by `limit`, a share of `along`.
bool sweep_facet(const facet *facet, vec3 along, float radius, float limit, touch *found);

bool sweep_capsule(vec3 low, vec3 high, float capsule_radius, vec3 along, float radius, touch *found);

// The first collider that a cast meets, or null. The point is from the cast's start.
const collider *colliders_cast(const collider_set *set, const throng_cast_def *def, touch *first);

// The public query, with its checks.
throng_status colliders_answer_cast(const collider_set *set, units game, const throng_cast_def *def,
                                    throng_collider_hit *hit, throng_error *error);

// Whether a point, given from an origin, lies inside a box collider.
static inline bool box_holds(const collider *box, vec3 origin, vec3 point)
{
    vec3 own = vec3_abs(pose_unturn(&box->pose, vec3_add(vec3_sub(origin, box->pose.position), point)));
    return box->def.shape == THRONG_SHAPE_BOX && own.x < box->own_box.max.x && own.y < box->own_box.max.y &&
           own.z < box->own_box.max.z;
}

#endif
