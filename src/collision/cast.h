// Rays and swept spheres.
#ifndef THRONG_COLLISION_CAST_H
#define THRONG_COLLISION_CAST_H

#include "base/params/units.h"
#include "collision/facets.h"

// Where a sphere that starts at the origin first touches a facet.
typedef struct sweep_hit {
    float fraction; // of the way
    vec3 point, normal;
} sweep_hit;

// False when it does not touch by `limit`, a share of `along`.
bool thg_sweep_facet(const facet *facet, vec3 along, float radius, float limit, sweep_hit *found);

bool thg_sweep_capsule(vec3 low, vec3 high, float capsule_radius, vec3 along, float radius, sweep_hit *found);

// The first collider that a cast meets, or null. The point is from the cast's start.
const collider *thg_colliders_cast(const collider_set *set, const throng_cast_def *def, sweep_hit *first);

// Whether a point, given from an origin, lies inside a box collider.
static inline bool box_collider_contains(const collider *box, vec3 origin, vec3 point)
{
    vec3 own =
        vec3_abs(transform_inverse_rotate(&box->transform, vec3_add(vec3_sub(origin, box->transform.position), point)));
    return box->def.shape == THRONG_SHAPE_BOX && own.x < box->local_box.max.x && own.y < box->local_box.max.y &&
           own.z < box->local_box.max.z;
}

#endif
