// Finds what is under a point of the window. `at` counts from the window's top left.
#ifndef THRONG_VIEWER_PICKING_H
#define THRONG_VIEWER_PICKING_H

#include "camera.h"
#include "session/objects.h"

ray pick_ray(const viewport *viewport, throng_pixel at);

// The point of the level, or of the plane at height 0 where the ray misses the level.
vec3 pick_ground(const throng_world *world, const viewport *viewport, throng_pixel at);

// The same, moved to walkable ground if there is some near.
vec3 pick_walkable(const throng_world *world, const viewport *viewport, throng_pixel at);

// The agent as it is drawn, or else the nearest within a few pixels, or else the null id.
throng_agent_id pick_agent(const throng_world *world, const viewport *viewport, throng_pixel at);

// The first collider or prop that the ray meets, or the null reference.
throng_ref pick_obstacle(const throng_world *world, const viewport *viewport, throng_pixel at);

// The target as it is drawn, `lag` seconds before the last step, or the null reference.
throng_ref pick_target(const throng_world *world, const viewport *viewport, float lag, throng_pixel at);

// The object whose box is under the pointer, or else the smallest area that is; or one of kind 0. An area that is large
// on screen is picked only by its edge.
scene_object pick_object(const object_list *objects, const viewport *viewport, throng_pixel at);

#endif
