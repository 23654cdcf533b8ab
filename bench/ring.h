// The ring: the one scene that every contestant plays, from the same starting points.
#ifndef THRONG_BENCH_RING_H
#define THRONG_BENCH_RING_H

#include <throng/types.h>

#ifdef __cplusplus
extern "C" {
#endif

// Throng's defaults, which the other contestants are given too.
#define RING_RADIUS 0.4f
#define RING_MAX_SPEED 3.5f
#define RING_TIMESTEP (1.0f / 60.0f)

// The acceleration of contestants that need one, in m/s^2.
#define RING_ACCELERATION 8.0f

// About how far out a ring of this many reaches, in metres.
float ring_extent(int count);

// The `count` points nearest the origin of a 1.2 m hex lattice, row by row, but for those within 5 m of the origin or
// `gap_radius` of `gap`. The caller frees them.
throng_vec3 *ring_points_with_gap(int count, throng_vec3 gap, float gap_radius);

// The same, with only the hole at the origin.
throng_vec3 *ring_points(int count);

#ifdef __cplusplus
}
#endif

#endif
