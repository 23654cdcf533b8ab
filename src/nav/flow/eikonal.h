// Solves the eikonal equation, which gives route distances, within one window. Each cell takes the best of the eight
// triangles that it makes with an axial and a diagonal neighbour: Tsitsiklis, "Efficient algorithms for globally
// optimal trajectories" (1995). Rows are swept whole, up and down and then across, since a row then depends only on the
// one before: Weber and others, "Parallel algorithms for approximation of distance maps on parametric surfaces" (2008).
// The loops are written for a compiler to vectorise.
#ifndef THRONG_NAV_FLOW_EIKONAL_H
#define THRONG_NAV_FLOW_EIKONAL_H

#include "nav/surface/surface.h"

// UNREACHED stands for infinity, but can still be squared. Anything below MAX_REACHED_DISTANCE is a real distance.
#define UNREACHED 1e18f
#define MAX_REACHED_DISTANCE 1e17f

// A window of floats, padded so that any cell's neighbours can be read.
enum { WINDOW_PADDING = 2 * WINDOW_SIDE };
typedef struct padded_window {
    _Alignas(CACHE_LINE) float before[WINDOW_PADDING];
    float at[WINDOW_CELLS];
    float after[WINDOW_PADDING];
} padded_window;

// A layer as one size of body sees it. A barrier is added to any distance that crosses it: it is 0 where the body can
// pass, and UNREACHED where it cannot.
typedef struct eikonal_grid {
    padded_window distance; // in cells of open ground
    padded_window length;   // of the same routes, in cells, whatever their ground costs
    padded_window cost;
    padded_window barrier_x, barrier_z; // to the next cell along X and along Z
    padded_window barrier_diagonal;     // across the square of four cells whose first corner is this cell
} eikonal_grid;

// The solver, as compiled for one instruction set.
typedef struct eikonal_solver {
    // Fills in the costs and barriers, but not the distances and lengths.
    void (*load)(eikonal_grid *grid, const tile_layer *layer, int32_t clearance);

    // Lowers the distances until none would drop by more than `tolerance`. Without `any_angle`, routes keep to eight
    // directions.
    void (*solve)(eikonal_grid *grid, bool any_angle, float tolerance);

    // Makes each cell unreached that no neighbour leads downhill from, until there is none left. Only the cells that
    // `is_own` marks with 1 can change.
    void (*clear_dead_ends)(eikonal_grid *grid, const float is_own[WINDOW_CELLS]);

    // Writes the direction of steepest descent from each cell, as a unit vector; zero where there is none. `best` gets
    // the distance that the cell would have by going that way.
    void (*find_directions)(const eikonal_grid *grid, bool any_angle, float x[WINDOW_CELLS], float z[WINDOW_CELLS],
                            float best[WINDOW_CELLS]);
} eikonal_solver;

#endif
