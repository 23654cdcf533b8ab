// The convex hull of a set of points.
#ifndef THRONG_COLLISION_CONVEX_HULL_H
#define THRONG_COLLISION_CONVEX_HULL_H

#include "collision/colliders.h"

// Makes the hull's triangles, which face out. A vertex moves by up to a millionth of the hull's size. Points that
// enclose no volume are refused.
throng_status thg_make_convex_hull(triangle_mesh *hull, heap *heap, const vec3 *points, int32_t count,
                                   throng_error *error);

#endif
