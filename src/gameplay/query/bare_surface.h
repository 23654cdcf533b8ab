// Collision with a bare surface: a navigation surface that was loaded without its colliders. Its floors and walls stand
// in for the colliders, and its walls have no top.
#ifndef THRONG_GAMEPLAY_QUERY_BARE_SURFACE_H
#define THRONG_GAMEPLAY_QUERY_BARE_SURFACE_H

#include "collision/facets.h"
#include "throng/query.h"
#include "throng/surface.h"

// Whether a ray, or a swept sphere, crosses no wall.
bool thg_bare_surface_line_is_clear(const throng_surface *bare, vec3 from, vec3 to, float radius);

// Finds where a ray or a swept sphere first meets a wall, or where its centre goes under a floor. Fills the hit's
// distance, point and normal. False when there is no hit.
bool thg_bare_surface_cast(const throng_surface *bare, vec3 from, vec3 to, float radius, throng_hit *hit);

// Gives a search two facets for each wall that may reach into its box, which must not be swept.
void thg_bare_surface_visit_walls(const throng_surface *bare, collider_search *search);

// Moves a body toward `to`, sliding along the walls of the floor below it.
world_pos thg_bare_surface_slide(const throng_surface *bare, float radius, world_pos from, world_pos to);

// The height of the floor under a position, however far below. -INFINITY when there is none.
float thg_bare_surface_ground_height(const throng_surface *bare, world_pos position);

#endif
