#include "nav/flow/eikonal.h"

#define DIAGONAL 1.41421356f

// A choice with no branch in it.
FORCE_INLINE float select_float(bool first, float a, float b)
{
    uint32_t mask = 0u - first;
    return float_from_bits((float_bits(a) & mask) | (float_bits(b) & ~mask));
}

static const float *cells_of(const padded_window *plane) { return (const float *)plane + WINDOW_PADDING; }

static void close_margins(padded_window *plane)
{
    for (int32_t i = 0; i < WINDOW_PADDING; i++) plane->before[i] = plane->after[i] = UNREACHED;
}

void thg_eikonal_load(eikonal_grid *stencil, const tile_layer *sheet, int32_t clearance)
{
    close_margins(&stencil->distance);
    close_margins(&stencil->barrier_x);
    close_margins(&stencil->barrier_z);
    close_margins(&stencil->barrier_diagonal);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        stencil->cost.at[at] = max_float(sheet->cost[at], 1);
        stencil->barrier_x.at[at] = (float)(sheet->clearance_x[at] < clearance) * UNREACHED;
        stencil->barrier_z.at[at] = (float)(sheet->clearance_z[at] < clearance) * UNREACHED;
    }
    const float *east = cells_of(&stencil->barrier_x), *south = cells_of(&stencil->barrier_z);
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        stencil->barrier_diagonal.at[at] = east[at] + east[at + WINDOW_SIDE] + south[at] + south[at + 1];
}

// The sideways part of the step that crosses a triangle, times the cost.
FORCE_INLINE float sideways_part(float straight, float diagonal, float cost)
{
    return min_float(max_float(straight - diagonal, 0), cost * HALF_DIAGONAL);
}

// Lowers a row by way of the one beside it, whose gates are given. `gain` keeps each column's greatest drop.
FORCE_INLINE void relax_row(float *restrict row, const float *restrict beside, const float *restrict cost,
                            const float *restrict gate, const float *restrict square, float *restrict gain,
                            bool any_angle)
{
    KEEP_LOOP
    for (int32_t i = 0; i < WINDOW_SIDE; i++) {
        float straight = beside[i] + gate[i];
        float diagonal = min_float(beside[i - 1] + square[i - 1], beside[i + 1] + square[i]);
        float sideways = sideways_part(straight, diagonal, cost[i]);
        float onward = any_angle ? sqrtf(cost[i] * cost[i] - sideways * sideways) : cost[i];
        float lowered = min_float(min_float(diagonal + cost[i] * DIAGONAL, row[i]), straight + onward);
        gain[i] = max_float(gain[i], row[i] - lowered);
        row[i] = lowered;
    }
}

// Sweeps down and up at once, which hides the wait for each row's square roots. Returns the greatest drop.
FORCE_INLINE float sweep_with(eikonal_grid *stencil, bool any_angle)
{
    float *distance = (float *)&stencil->distance + WINDOW_PADDING, gain[WINDOW_SIDE] = {0}, greatest = 0;
    const float *cost = stencil->cost.at, *gate = stencil->barrier_z.at, *square = cells_of(&stencil->barrier_diagonal);
    for (int32_t down = WINDOW_SIDE; down < WINDOW_CELLS; down += WINDOW_SIDE) {
        int32_t above = down - WINDOW_SIDE, up = WINDOW_CELLS - WINDOW_SIDE - down;
        relax_row(distance + down, distance + above, cost + down, gate + above, square + above, gain, any_angle);
        relax_row(distance + up, distance + up + WINDOW_SIDE, cost + up, gate + up, square + up, gain, any_angle);
    }
    for (int32_t i = 0; i < WINDOW_SIDE; i++) greatest = max_float(greatest, gain[i]);
    return greatest;
}

static float sweep(eikonal_grid *stencil, bool any_angle)
{
    return any_angle ? sweep_with(stencil, true) : sweep_with(stencil, false);
}

static void transpose(padded_window *restrict to, const padded_window *restrict from)
{
    for (int32_t z = 0; z < WINDOW_SIDE; z++)
        for (int32_t x = 0; x < WINDOW_SIDE; x++) to->at[z * WINDOW_SIDE + x] = from->at[x * WINDOW_SIDE + z];
}

void thg_eikonal_solve(eikonal_grid *stencil, bool any_angle, float tolerance)
{
    struct eikonal_grid turned;
    close_margins(&turned.distance);
    close_margins(&turned.barrier_diagonal);
    transpose(&turned.cost, &stencil->cost);
    transpose(&turned.barrier_z, &stencil->barrier_x);
    transpose(&turned.barrier_diagonal, &stencil->barrier_diagonal);
    for (bool across_is_quiet = false;;) {
        bool down_is_quiet = sweep(stencil, any_angle) <= tolerance;
        if (down_is_quiet && across_is_quiet) return;
        transpose(&turned.distance, &stencil->distance);
        across_is_quiet = sweep(&turned, any_angle) <= tolerance;
        transpose(&stencil->distance, &turned.distance);
        if (down_is_quiet && across_is_quiet) return;
    }
}

// One of the four ways to face in a window.
typedef struct facing {
    int32_t ahead, aside; // offsets
    vec2 onward, sideways;
} facing;

FORCE_INLINE void try_facing(const eikonal_grid *stencil, facing facing, bool any_angle, float *restrict best,
                             float *restrict x, float *restrict z)
{
    const float *distance = cells_of(&stencil->distance), *cost = stencil->cost.at;
    const float *gate =
        cells_of(facing.aside == 1 ? &stencil->barrier_z : &stencil->barrier_x) + min_int(facing.ahead, 0);
    const float *square = cells_of(&stencil->barrier_diagonal) + min_int(facing.ahead, 0);
    for (int32_t at = WINDOW_SIDE; at < WINDOW_CELLS - WINDOW_SIDE; at++) {
        float straight = distance[at + facing.ahead] + gate[at];
        float lower = distance[at + facing.ahead - facing.aside] + square[at - facing.aside];
        float higher = distance[at + facing.ahead + facing.aside] + square[at];
        float diagonal = min_float(lower, higher), by_diagonal = diagonal + cost[at] * DIAGONAL;
        float sideways = any_angle ? sideways_part(straight, diagonal, cost[at]) / cost[at]
                                   : select_float(by_diagonal < straight + cost[at], HALF_DIAGONAL, 0);
        float onward = sqrtf(1 - sideways * sideways);
        float total = min_float(straight + (any_angle ? onward * cost[at] : cost[at]), by_diagonal);
        sideways = copysignf(sideways, lower - higher);
        bool better = total < best[at];
        x[at] = select_float(better, facing.onward.x * onward + facing.sideways.x * sideways, x[at]);
        z[at] = select_float(better, facing.onward.z * onward + facing.sideways.z * sideways, z[at]);
        best[at] = min_float(total, best[at]);
    }
}

void thg_eikonal_directions(const eikonal_grid *stencil, bool any_angle, float x[WINDOW_CELLS], float z[WINDOW_CELLS])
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
            try_facing(stencil, facings[side], true, best, x, z);
        else
            try_facing(stencil, facings[side], false, best, x, z);
}
