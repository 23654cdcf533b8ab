// Solids: the shapes that are turned into a closed mesh of triangles when they are added. They are cylinders, convex
// hulls, polygons, and spheres and capsules with an uneven scale.
#ifndef THRONG_COLLISION_SOLIDS_H
#define THRONG_COLLISION_SOLIDS_H

#include "collision/colliders.h"

bool thg_def_is_solid(const throng_collider_def *def);

// Makes the mesh of a solid, with its scale applied. The mesh must be freed even after a failure.
throng_status thg_make_solid(triangle_mesh *solid, heap *heap, const throng_collider_def *def, throng_error *error);

// Whether a solid contains a point of its local frame.
bool thg_solid_contains(const collider *solid, vec3 local);

// The direction along the ground in which a point inside a solid, given in its local frame, is nearest to leaving it.
vec2 thg_solid_exit_direction(const collider *solid, vec3 local);

#endif
