// Whether two convex shapes overlap, and where a triangle is nearest to a point.
#ifndef THRONG_COLLISION_OVERLAP_H
#define THRONG_COLLISION_OVERLAP_H

#include "collision/facets.h"

typedef enum convex_kind { CONVEX_CAPSULE, CONVEX_BOX, CONVEX_CONE } convex_kind;

// A shape that begins at the origin: a capsule or a cone with a round end that runs `along`, or a box round it.
typedef struct convex_shape {
    convex_kind kind;
    vec3 along;
    float radius;      // of a capsule
    vec3 half_extents; // of a box, as is the next
    rigid_transform axes;
    vec2 half_angle_sin_cos; // the sine and the cosine of a cone's half angle, which is at most a right one
} convex_shape;

// Its box, or a larger one.
bounds thg_convex_bounds(const convex_shape *shape);

bool thg_convex_overlaps_facet(const convex_shape *shape, const facet *other);

// The point of a facet's bare triangle that is nearest to the origin.
vec3 thg_facet_nearest_point(const facet *facet);

#endif
