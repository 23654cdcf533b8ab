// Rays and swept spheres.
#ifndef THRONG_COLLISION_CAST_H
#define THRONG_COLLISION_CAST_H

#include "collision/facets.h"

// Where a sphere that starts at the origin first touches a facet.
typedef struct sweep_hit {
    float fraction; // of the sweep, from 0 to 1
    vec3 point, normal;
} sweep_hit;

// Sweeps a sphere from the origin by `delta` against a facet. False when it does not touch within `max_fraction`.
bool thg_sweep_facet(const facet *facet, vec3 delta, float radius, float max_fraction, sweep_hit *hit);

// Sweeps a sphere against the capsule whose axis runs from `low` to `high`. False when it does not touch.
bool thg_sweep_capsule(vec3 low, vec3 high, float capsule_radius, vec3 delta, float radius, sweep_hit *hit);

// The first collider that a cast hits, or null. The hit's point is relative to the cast's start.
const collider *thg_colliders_cast(const collider_set *set, const throng_cast_def *def, sweep_hit *first);

#endif
