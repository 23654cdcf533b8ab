// Seeded random points on a surface.
#ifndef THRONG_NAV_QUERY_RANDOM_POINT_H
#define THRONG_NAV_QUERY_RANDOM_POINT_H

#include "nav/surface/surface.h"

// Draws a point on an island where a body of `radius` metres fits. Returns false when it fits nowhere there.
bool thg_surface_random_point(const surface *surface, int32_t island, float radius, uint64_t seed, world_pos *point);

#endif
