// The eikonal solver for one window. eikonal.h gives the method and its papers.
#include "nav/flow/eikonal.h"

#define DIAGONAL 1.41421356f

// Returns `first ? a : b`, without a branch.
FORCE_INLINE float select_float(bool first, float a, float b)
{
    uint32_t mask = 0u - first;
    return float_from_bits((float_bits(a) & mask) | (float_bits(b) & ~mask));
}

// A window's first cell, as a pointer that may also index the padding.
static const float *cells_of(const padded_window *window) { return (const float *)window + WINDOW_PADDING; }

static void fill_padding(padded_window *window)
{
    for (int32_t i = 0; i < WINDOW_PADDING; i++) window->before[i] = window->after[i] = UNREACHED;
}

void thg_eikonal_load(eikonal_grid *grid, const tile_layer *layer, int32_t clearance)
{
    fill_padding(&grid->distance);
    fill_padding(&grid->barrier_x);
    fill_padding(&grid->barrier_z);
    fill_padding(&grid->barrier_diagonal);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        grid->cost.at[at] = max_float(layer->cost[at], 1);
        grid->barrier_x.at[at] = (float)(layer->clearance_x[at] < clearance) * UNREACHED;
        grid->barrier_z.at[at] = (float)(layer->clearance_z[at] < clearance) * UNREACHED;
    }
    const float *barrier_x = cells_of(&grid->barrier_x), *barrier_z = cells_of(&grid->barrier_z);
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        grid->barrier_diagonal.at[at] = barrier_x[at] + barrier_x[at + WINDOW_SIDE] + barrier_z[at] + barrier_z[at + 1];
}

// The sideways part of the best unit step across a triangle, times the cost: clamp(straight - diagonal, 0, cost / sqrt
// 2). `straight` and `diagonal` are the distances at the axial and the diagonal neighbour.
FORCE_INLINE float sideways_part(float straight, float diagonal, float cost)
{
    return min_float(max_float(straight - diagonal, 0), cost * HALF_DIAGONAL);
}

// Lowers a row from the row beside it. `gain` keeps each column's greatest drop. For each cell,
//   distance = min(distance, diagonal + cost * sqrt 2, straight + sqrt(cost^2 - sideways^2))
// where the last root is just `cost` without `any_angle`.
FORCE_INLINE void relax_row(float *restrict row, const float *restrict beside, const float *restrict cost,
                            const float *restrict barrier, const float *restrict diagonal_barrier, float *restrict gain,
                            bool any_angle)
{
    KEEP_LOOP
    for (int32_t i = 0; i < WINDOW_SIDE; i++) {
        float straight = beside[i] + barrier[i];
        float diagonal = min_float(beside[i - 1] + diagonal_barrier[i - 1], beside[i + 1] + diagonal_barrier[i]);
        float sideways = sideways_part(straight, diagonal, cost[i]);
        float forward = any_angle ? sqrtf(cost[i] * cost[i] - sideways * sideways) : cost[i];
        float lowered = min_float(min_float(diagonal + cost[i] * DIAGONAL, row[i]), straight + forward);
        gain[i] = max_float(gain[i], row[i] - lowered);
        row[i] = lowered;
    }
}

// Sweeps down and up at once, which hides the wait for each row's square roots. Returns the greatest drop.
FORCE_INLINE float sweep_with(eikonal_grid *grid, bool any_angle)
{
    float *distance = (float *)&grid->distance + WINDOW_PADDING, gain[WINDOW_SIDE] = {0}, greatest = 0;
    const float *cost = grid->cost.at, *barrier = grid->barrier_z.at,
                *diagonal_barrier = cells_of(&grid->barrier_diagonal);
    for (int32_t down = WINDOW_SIDE; down < WINDOW_CELLS; down += WINDOW_SIDE) {
        int32_t above = down - WINDOW_SIDE, up = WINDOW_CELLS - WINDOW_SIDE - down;
        relax_row(distance + down, distance + above, cost + down, barrier + above, diagonal_barrier + above, gain,
                  any_angle);
        relax_row(distance + up, distance + up + WINDOW_SIDE, cost + up, barrier + up, diagonal_barrier + up, gain,
                  any_angle);
    }
    for (int32_t i = 0; i < WINDOW_SIDE; i++) greatest = max_float(greatest, gain[i]);
    return greatest;
}

static float sweep(eikonal_grid *grid, bool any_angle)
{
    return any_angle ? sweep_with(grid, true) : sweep_with(grid, false);
}

static void transpose(padded_window *restrict to, const padded_window *restrict from)
{
    for (int32_t z = 0; z < WINDOW_SIDE; z++)
        for (int32_t x = 0; x < WINDOW_SIDE; x++) to->at[z * WINDOW_SIDE + x] = from->at[x * WINDOW_SIDE + z];
}

void thg_eikonal_solve(eikonal_grid *grid, bool any_angle, float tolerance)
{
    struct eikonal_grid transposed;
    fill_padding(&transposed.distance);
    fill_padding(&transposed.barrier_diagonal);
    transpose(&transposed.cost, &grid->cost);
    transpose(&transposed.barrier_z, &grid->barrier_x);
    transpose(&transposed.barrier_diagonal, &grid->barrier_diagonal);
    for (bool across_converged = false;;) {
        bool down_converged = sweep(grid, any_angle) <= tolerance;
        if (down_converged && across_converged) return;
        transpose(&transposed.distance, &grid->distance);
        across_converged = sweep(&transposed, any_angle) <= tolerance;
        transpose(&grid->distance, &transposed.distance);
        if (down_converged && across_converged) return;
    }
}

// One of the four axial directions in a window, and the axis across it.
typedef struct facing {
    int32_t ahead, aside; // as offsets of a window index
    vec2 forward, sideways;
} facing;

// Tries the two triangles on one side of each cell, and keeps their direction where they beat `best`.
FORCE_INLINE void try_facing(const eikonal_grid *grid, facing facing, bool any_angle, float *restrict best,
                             float *restrict x, float *restrict z)
{
    const float *distance = cells_of(&grid->distance), *cost = grid->cost.at;
    const float *barrier = cells_of(facing.aside == 1 ? &grid->barrier_z : &grid->barrier_x) + min_int(facing.ahead, 0);
    const float *diagonal_barrier = cells_of(&grid->barrier_diagonal) + min_int(facing.ahead, 0);
    for (int32_t at = WINDOW_SIDE; at < WINDOW_CELLS - WINDOW_SIDE; at++) {
        float straight = distance[at + facing.ahead] + barrier[at];
        float lower = distance[at + facing.ahead - facing.aside] + diagonal_barrier[at - facing.aside];
        float higher = distance[at + facing.ahead + facing.aside] + diagonal_barrier[at];
        float diagonal = min_float(lower, higher), by_diagonal = diagonal + cost[at] * DIAGONAL;
        float sideways = any_angle ? sideways_part(straight, diagonal, cost[at]) / cost[at]
                                   : select_float(by_diagonal < straight + cost[at], HALF_DIAGONAL, 0);
        float forward = sqrtf(1 - sideways * sideways);
        float total = min_float(straight + (any_angle ? forward * cost[at] : cost[at]), by_diagonal);
        sideways = copysignf(sideways, lower - higher);
        bool better = total < best[at];
        x[at] = select_float(better, facing.forward.x * forward + facing.sideways.x * sideways, x[at]);
        z[at] = select_float(better, facing.forward.z * forward + facing.sideways.z * sideways, z[at]);
        best[at] = min_float(total, best[at]);
    }
}

void thg_eikonal_directions(const eikonal_grid *grid, bool any_angle, float x[WINDOW_CELLS], float z[WINDOW_CELLS])
{
    static const facing facings[SIDES] = {{1, WINDOW_SIDE, {1, 0}, {0, 1}},
                                          {WINDOW_SIDE, 1, {0, 1}, {1, 0}},
                                          {-1, WINDOW_SIDE, {-1, 0}, {0, 1}},
                                          {-WINDOW_SIDE, 1, {0, -1}, {1, 0}}};
    float best[WINDOW_CELLS];
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        best[at] = MAX_REACHED_DISTANCE;
        x[at] = z[at] = 0;
    }
    for (int32_t side = 0; side < SIDES; side++)
        if (any_angle)
            try_facing(grid, facings[side], true, best, x, z);
        else
            try_facing(grid, facings[side], false, best, x, z);
}
