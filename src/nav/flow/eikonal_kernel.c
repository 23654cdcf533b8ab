// The eikonal solver for one window. eikonal.h gives the method and its papers.
#include "nav/flow/flow_kernels.h"

#define DIAGONAL 1.41421356f
// A neighbour is downhill when it is lower by this share of a cell's cost. It is just under the cosine of 45 degrees,
// so a route may swerve round a small obstacle, and the dead end behind that obstacle closes within its width.
#define MIN_DESCENT 0.65f
// On costly ground, the descent may fall short of the cost by at most this many cells.
#define MAX_DESCENT_SLACK 2.0f

// A window's first cell, as a pointer that may also index the padding.
static const float *cells_of(const padded_window *window) { return (const float *)window + WINDOW_PADDING; }

static void fill_padding(padded_window *window)
{
    for (int32_t i = 0; i < WINDOW_PADDING; i++) window->before[i] = window->after[i] = UNREACHED;
}

static void load_grid(eikonal_grid *restrict grid, const tile_layer *restrict layer, int32_t clearance)
{
    fill_padding(&grid->distance);
    fill_padding(&grid->length);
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

// Lowers the row at index `row` from the one at `beside`. `gain` keeps each column's greatest drop. For each cell,
//   distance = min(distance, diagonal + cost * sqrt 2, straight + sqrt(cost^2 - sideways^2))
// where the last root is just `cost` without `any_angle`. A cell that drops takes its length from the neighbour that is
// nearest its route:
//   length = neighbour's length + (distance - neighbour's distance) / cost
FORCE_INLINE void relax_cells(float *restrict row, const float *restrict beside, float *restrict lengths,
                              const float *restrict lengths_beside, const float *restrict cost,
                              const float *restrict barrier, const float *restrict diagonal_barrier,
                              float *restrict gain, bool any_angle)
{
    KEEP_LOOP
    for (int32_t i = 0; i < WINDOW_SIDE; i++) {
        float straight = beside[i] + barrier[i];
        float lower = beside[i - 1] + diagonal_barrier[i - 1], higher = beside[i + 1] + diagonal_barrier[i];
        float diagonal = min_float(lower, higher), sideways = sideways_part(straight, diagonal, cost[i]);
        float forward = any_angle ? sqrtf(cost[i] * cost[i] - sideways * sideways) : cost[i];
        float lowered = min_float(min_float(diagonal + cost[i] * DIAGONAL, row[i]), straight + forward);

        bool is_diagonal = sideways > cost[i] * (any_angle ? HALF_OCTANT_SINE : DIAGONAL - 1);
        float diagonal_length = select_float(lower < higher, lengths_beside[i - 1], lengths_beside[i + 1]);
        float length = select_float(is_diagonal, diagonal_length, lengths_beside[i]) +
                       (lowered - select_float(is_diagonal, diagonal, straight)) / cost[i];
        lengths[i] = select_float(lowered < row[i], length, lengths[i]);
        gain[i] = max_float(gain[i], row[i] - lowered);
        row[i] = lowered;
    }
}

FORCE_INLINE void relax_row(eikonal_grid *grid, int32_t row, int32_t beside, float *gain, bool any_angle)
{
    float *distance = (float *)&grid->distance + WINDOW_PADDING, *length = (float *)&grid->length + WINDOW_PADDING;
    int32_t first = min_int(row, beside);
    relax_cells(distance + row, distance + beside, length + row, length + beside, grid->cost.at + row,
                grid->barrier_z.at + first, cells_of(&grid->barrier_diagonal) + first, gain, any_angle);
}

// Sweeps down and up at once, which hides the wait for each row's square roots. Returns the greatest drop.
FORCE_INLINE float sweep_with(eikonal_grid *grid, bool any_angle)
{
    float gain[WINDOW_SIDE] = {0}, greatest = 0;
    for (int32_t down = WINDOW_SIDE; down < WINDOW_CELLS; down += WINDOW_SIDE) {
        int32_t up = WINDOW_CELLS - WINDOW_SIDE - down;
        relax_row(grid, down, down - WINDOW_SIDE, gain, any_angle);
        relax_row(grid, up, up + WINDOW_SIDE, gain, any_angle);
    }
    for (int32_t i = 0; i < WINDOW_SIDE; i++) greatest = max_float(greatest, gain[i]);
    return greatest;
}

static float sweep(eikonal_grid *grid, bool any_angle)
{
    return any_angle ? sweep_with(grid, true) : sweep_with(grid, false);
}

// Interleaves the two halves of a window, which rotates the eight bits of each index by one.
FORCE_INLINE void interleave(float *restrict to, const float *restrict from)
{
    for (ptrdiff_t i = 0; i < WINDOW_CELLS / 2; i++) {
        to[2 * i] = from[i];
        to[2 * i + 1] = from[i + WINDOW_CELLS / 2];
    }
}

// Swaps rows and columns by four interleavings, which vectorise where a plain transposition does not: Stone, "Parallel
// processing with the perfect shuffle" (1971).
static void transpose(padded_window *restrict to, const padded_window *restrict from)
{
    _Alignas(CACHE_LINE) float between[WINDOW_CELLS];
    interleave(between, from->at);
    interleave(to->at, between);
    interleave(between, to->at);
    interleave(to->at, between);
}

static void solve(eikonal_grid *grid, bool any_angle, float tolerance)
{
    struct eikonal_grid transposed;
    fill_padding(&transposed.distance);
    fill_padding(&transposed.length);
    fill_padding(&transposed.barrier_diagonal);
    transpose(&transposed.cost, &grid->cost);
    transpose(&transposed.barrier_z, &grid->barrier_x);
    transpose(&transposed.barrier_diagonal, &grid->barrier_diagonal);
    // What one sweep leaves undone turns a corner, which the other sweep would find. So one without a gain is the last.
    sweep(grid, any_angle);
    do {
        transpose(&transposed.distance, &grid->distance);
        transpose(&transposed.length, &grid->length);
        float gain = sweep(&transposed, any_angle);
        transpose(&grid->distance, &transposed.distance);
        transpose(&grid->length, &transposed.length);
        if (gain <= tolerance) return;
    } while (sweep(grid, any_angle) > tolerance);
}

// The least distance of the eight neighbours that each cell connects to.
static void find_lowest_neighbours(const eikonal_grid *grid, float *restrict lowest)
{
    const float *distance = cells_of(&grid->distance), *across = cells_of(&grid->barrier_x),
                *down = cells_of(&grid->barrier_z), *diagonal = cells_of(&grid->barrier_diagonal);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        int32_t above = at - WINDOW_SIDE, below = at + WINDOW_SIDE;
        float axial = min_float(min_float(distance[at - 1] + across[at - 1], distance[at + 1] + across[at]),
                                min_float(distance[above] + down[above], distance[below] + down[at]));
        float upper = min_float(distance[above - 1] + diagonal[above - 1], distance[above + 1] + diagonal[above]);
        float lower = min_float(distance[below - 1] + diagonal[at - 1], distance[below + 1] + diagonal[at]);
        lowest[at] = min_float(axial, min_float(upper, lower));
    }
}

static void clear_dead_ends(eikonal_grid *grid, const float is_own[WINDOW_CELLS])
{
    for (int32_t cleared = 1; cleared;) {
        float lowest[WINDOW_CELLS];
        find_lowest_neighbours(grid, lowest);
        cleared = 0;
        for (int32_t at = 0; at < WINDOW_CELLS; at++) {
            // A distance below 1 is a seed's, which needs no neighbour.
            float own = grid->distance.at[at];
            bool is_dead_end =
                (own * is_own[at] >= 1) & (own < MAX_REACHED_DISTANCE) &
                (own - lowest[at] < max_float(MIN_DESCENT * grid->cost.at[at], grid->cost.at[at] - MAX_DESCENT_SLACK));
            cleared += is_dead_end;
            grid->distance.at[at] = select_float(is_dead_end, UNREACHED, own);
        }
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

static void find_directions(const eikonal_grid *grid, bool any_angle, float x[WINDOW_CELLS], float z[WINDOW_CELLS],
                            float best[WINDOW_CELLS])
{
    static const facing facings[SIDES] = {{1, WINDOW_SIDE, {1, 0}, {0, 1}},
                                          {WINDOW_SIDE, 1, {0, 1}, {1, 0}},
                                          {-1, WINDOW_SIDE, {-1, 0}, {0, 1}},
                                          {-WINDOW_SIDE, 1, {0, -1}, {1, 0}}};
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

const eikonal_solver FLOW_KERNEL(KERNELS_NAME, solver) = {load_grid, solve, clear_dead_ends, find_directions};
