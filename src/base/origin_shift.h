// Moving positions when the world's origin moves. Each feature visits its own positions twice: a dry run checks that
// all would stay within the world, and a second run moves them.
#ifndef THRONG_BASE_ORIGIN_SHIFT_H
#define THRONG_BASE_ORIGIN_SHIFT_H

#include "base/maths_3d.h"

typedef struct origin_shift {
    fixed x, z;  // What is added to a fixed-point position.
    vec3 metres; // The same offset, for positions that are floats.
    bool is_dry_run;
    bool fits; // Cleared when a position would leave the world.
} origin_shift;

static inline void shift_fixed_point(origin_shift *shift, fixed *x, fixed *z)
{
    int64_t next_x = (int64_t)*x + shift->x, next_z = (int64_t)*z + shift->z;
    shift->fits &= next_x >= -FIXED_LIMIT && next_x <= FIXED_LIMIT && next_z >= -FIXED_LIMIT && next_z <= FIXED_LIMIT;
    if (shift->is_dry_run) return;
    *x = clamp_int((fixed)next_x, -FIXED_LIMIT, FIXED_LIMIT);
    *z = clamp_int((fixed)next_z, -FIXED_LIMIT, FIXED_LIMIT);
}

// Shifts any struct that has fixed-point members named x and z.
#define SHIFT_FIXED(shift, point) shift_fixed_point(shift, &(point).x, &(point).z)

static inline void shift_vec3(origin_shift *shift, vec3 *point)
{
    vec3 next = vec3_add(*point, shift->metres);
    shift->fits &= within_world(next);
    if (!shift->is_dry_run) *point = clamp_to_world(next);
}

#endif
