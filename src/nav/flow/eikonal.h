// Route distances within one window. Each cell takes the best of the eight triangles that it makes with an axial and a
// diagonal neighbour: Tsitsiklis, "Efficient algorithms for globally optimal trajectories" (1995). Rows are swept
// whole, up and down and then across, since a row then depends only on the last: Weber and others, "Parallel algorithms
// for approximation of distance maps on parametric surfaces" (2008). The loops are written for a compiler to vectorise.
#ifndef THRONG_NAV_FLOW_EIKONAL_H
#define THRONG_NAV_FLOW_EIKONAL_H

#include "nav/surface/surface.h"

// Stands for infinity, and can still be squared. Anything below REACHED is a real distance.
#define UNREACHED 1e18f
#define MAX_REACHED_DISTANCE 1e17f

// A window of floats, with a margin so that any cell's neighbours can be read.
enum { WINDOW_PADDING = 2 * WINDOW_SIDE };
typedef struct padded_window {
    _Alignas(CACHE_LINE) float before[WINDOW_PADDING];
    float at[WINDOW_CELLS];
    float after[WINDOW_PADDING];
} padded_window;

// A sheet as one size of body sees it. A gate is 0 where the body can pass, and UNREACHED where it cannot.
typedef struct eikonal_grid {
    padded_window distance; // in cells of open ground
    padded_window cost;
    padded_window barrier_x, barrier_z; // the gates to the next cell along X and Z
    padded_window barrier_diagonal;     // and across the square of four cells that has this one as its first corner
} eikonal_grid;

// Fills all but the distances.
void thg_eikonal_load(eikonal_grid *stencil, const tile_layer *sheet, int32_t clearance);

// Lowers the distances until none would drop by more than `tolerance`.
void thg_eikonal_solve(eikonal_grid *stencil, bool any_angle, float tolerance);

// The way down from each cell, as a unit vector; zero where there is none.
void thg_eikonal_directions(const eikonal_grid *stencil, bool any_angle, float x[WINDOW_CELLS], float z[WINDOW_CELLS]);

#endif
