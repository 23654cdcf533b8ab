// Whether two convex shapes overlap, and where a triangle is nearest to a point.
#ifndef THRONG_LEVEL_CONVEX_H
#define THRONG_LEVEL_CONVEX_H

#include "level/facets.h"

typedef enum volume_kind { VOLUME_CAPSULE, VOLUME_BOX, VOLUME_CONE } volume_kind;

// A shape that begins at the origin: a capsule or a cone with a round end that runs `along`, or a box round it.
typedef struct volume {
    volume_kind kind;
    vec3 along;
    float radius; // of a capsule
    vec3 half;    // of a box, as is the next
    pose axes;
    vec2 opening; // the sine and the cosine of a cone's half angle, which is at most a right one
} volume;

// Its box, or a larger one.
bounds volume_bounds(const volume *shape);

bool volume_meets(const volume *shape, const facet *other);

// The point of a facet's bare triangle that is nearest to the origin.
vec3 facet_nearest(const facet *facet);

#endif
