// The solid that a polygon on the ground sweeps as it rises.
#ifndef THRONG_COLLISION_PRISM_H
#define THRONG_COLLISION_PRISM_H

#include "collision/colliders.h"

// Makes the triangles, which face out, of an outline in X and Z that is extruded from Y = `bottom` up to `top`. The
// outline may be concave and run either way round. One that crosses itself or has no area is refused.
throng_status thg_make_prism(triangle_mesh *prism, heap *heap, const vec3 *outline, int32_t count, float bottom,
                             float top, throng_error *error);

#endif
