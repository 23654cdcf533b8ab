// Converting between a world's units and plane, and metres with Y up.
#ifndef THRONG_IO_SUPPORT_UNITS_H
#define THRONG_IO_SUPPORT_UNITS_H

#include "throng/world.h"

#define METRES_Y_UP ((throng_units){1, THRONG_PLANE_XZ})

// Converts a vector from a plane's axes to those with Y up, or back, which is the same swap.
static inline throng_vec3 swap_axes(throng_units units, throng_vec3 v)
{
    return units.plane == THRONG_PLANE_XY ? (throng_vec3){v.x, v.z, v.y} : v;
}

static inline throng_vec3 vector_to_metres(throng_units units, throng_vec3 v)
{
    return swap_axes(units, (throng_vec3){v.x / units.per_metre, v.y / units.per_metre, v.z / units.per_metre});
}

static inline throng_vec3 vector_from_metres(throng_units units, throng_vec3 v)
{
    return swap_axes(units, (throng_vec3){v.x * units.per_metre, v.y * units.per_metre, v.z * units.per_metre});
}

// Makes a world's calls take metres with Y up. Returns the units that it had, for restore_units.
static inline throng_units switch_to_metres(throng_world *world)
{
    throng_units own = throng_world_units(world);
    (void)throng_world_set_units(world, METRES_Y_UP);
    return own;
}

// Gives a world the units that switch_to_metres returned.
static inline void restore_units(throng_world *world, throng_units own) { (void)throng_world_set_units(world, own); }

#endif
