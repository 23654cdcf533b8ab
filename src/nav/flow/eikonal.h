// Route distances within one window. Each cell takes the best of the eight triangles that it makes with an axial and a
// diagonal neighbour: Tsitsiklis, "Efficient algorithms for globally optimal trajectories" (1995). Rows are swept
// whole, up and down and then across, since a row then depends only on the last: Weber and others, "Parallel algorithms
// for approximation of distance maps on parametric surfaces" (2008). The loops are written for a compiler to vectorise.
#ifndef THRONG_NAV_STENCIL_H
#define THRONG_NAV_STENCIL_H

#include "nav/surface.h"

// Stands for infinity, and can still be squared. Anything below REACHED is a real distance.
#define UNREACHED 1e18f
#define REACHED 1e17f

// A window of floats, with a margin so that any cell's neighbours can be read.
enum { PLANE_MARGIN = 2 * WINDOW_SIDE };
typedef struct plane {
    _Alignas(CACHE_LINE) float before[PLANE_MARGIN];
    float at[WINDOW_CELLS];
    float after[PLANE_MARGIN];
} plane;

// A sheet as one size of body sees it. A gate is 0 where the body can pass, and UNREACHED where it cannot.
typedef struct stencil {
    plane distance; // in cells of open ground
    plane cost;
    plane east, south; // the gates to the next cell along X and Z
    plane square;      // and across the square of four cells that has this one as its first corner
} stencil;

// Fills all but the distances.
void stencil_load(stencil *stencil, const sheet *sheet, int32_t clearance);

// Lowers the distances until none would drop by more than `tolerance`.
void stencil_relax(stencil *stencil, bool any_angle, float tolerance);

// The way down from each cell, as a unit vector; zero where there is none.
void stencil_directions(const stencil *stencil, bool any_angle, float x[WINDOW_CELLS], float z[WINDOW_CELLS]);

#endif
