// Whether a convex shape overlaps a facet, and where a triangle is nearest to the origin.
#ifndef THRONG_COLLISION_OVERLAP_H
#define THRONG_COLLISION_OVERLAP_H

#include "collision/facets.h"

typedef enum convex_kind { CONVEX_CAPSULE, CONVEX_BOX, CONVEX_CONE } convex_kind;

// A shape at the origin. A capsule, or a cone with a rounded end, runs from there by `along`. A box is centred there.
typedef struct convex_shape {
    convex_kind kind;
    vec3 along;
    float radius;            // of a capsule
    vec3 half_extents;       // of a box
    rigid_transform axes;    // of a box
    vec2 half_angle_sin_cos; // of a cone, whose half angle is at most 90 degrees
} convex_shape;

// A box that contains the shape. It may be larger than it needs to be.
bounds thg_convex_bounds(const convex_shape *shape);

bool thg_convex_overlaps_facet(const convex_shape *shape, const facet *other);

// The point of a facet's triangle that is nearest to the origin. The facet's radius is ignored.
vec3 thg_facet_nearest_point(const facet *facet);

#endif
