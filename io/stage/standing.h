// The tests of the ground that both ways of placing agents share.
#ifndef THRONG_IO_STAGE_STANDING_H
#define THRONG_IO_STAGE_STANDING_H

#include "support/error.h"
#include "throng/throng.h"

#include <math.h>

// Drops a point onto a surface. Returns false unless an agent of this radius fits exactly there.
static inline bool stand_exactly_at(const throng_surface *surface, float cell_size, float radius, throng_vec3 *point)
{
    throng_vec3 nearest;
    if (throng_surface_nearest_point(surface, *point, radius, 2 * cell_size, &nearest, NULL) != THRONG_OK ||
        fabsf(nearest.x - point->x) + fabsf(nearest.z - point->z) > 0.005f)
        return false;
    *point = nearest;
    return true;
}

// Builds a field that tells where agents of a radius have a route to a goal. Destroy it even after a failure.
static inline throng_status build_route_field(const throng_surface *surface, float radius, throng_vec3 goal,
                                              throng_field **field, throng_error *error)
{
    throng_field_def def = throng_default_field_def();
    def.quality = THRONG_FLOW_GRID;
    def.radius = radius;
    TRY(throng_field_create(surface, &def, field, error));
    return throng_field_build(*field, goal, error);
}

#endif
