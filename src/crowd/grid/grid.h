// The neighbour grid. Agents are sorted by size class, then by row of Z, then by X, so that those near a point are a
// few contiguous runs. Nothing is stored for empty space, so agents may stand anywhere.
#ifndef THRONG_CROWD_GRID_GRID_H
#define THRONG_CROWD_GRID_GRID_H

#include "base/tasks.h"
#include "crowd/storage/agents.h"
#include "crowd/storage/archetypes.h"
#include "throng/settings.h"

enum {
    MAX_SIZE_CLASSES = 6,
    GRID_SHIFT = 10,      // From fixed-point coordinates to grid units of 1/64 m.
    GRID_PADDING = 48,    // Spare elements, since the kernels read a little past the last agent.
    MAX_RUN_LIMIT = 512,  // The largest that a size_class.run_limit can be.
    X_SAMPLE_STRIDE = 32, // Slots between the elements of grid.x_samples.
    MAX_ROW_RATIO = 24,   // How many times taller one class's rows can be than another's.
};
#define GRID_UNITS_PER_METRE (FIXED_PER_METRE / (1 << GRID_SHIFT))

// Agents of about one radius. Each class has its own rows, so that a few giants do not widen everyone's search.
typedef struct size_class {
    int32_t begin, end;                      // Its slots.
    int32_t only_archetype;                  // The archetype of all its agents, or -1 when there are several.
    int32_t row_height;                      // In grid units.
    uint64_t row_multiplier;                 // Multiplying by this, and shifting right by 42, divides by `row_height`.
    int32_t search_radius[MAX_SIZE_CLASSES]; // How far its agents look for those of each class, in grid units.
    int32_t run_limit[MAX_SIZE_CLASSES];     // The most agents of each class that a search takes from one row.
    float max_bounding_radius;               // The largest of its archetypes', in metres.
    int32_t first_row, row_count;            // The rows that `row_starts` indexes; none when they do not fit.
    int32_t row_starts_offset;               // Where its rows begin in `row_starts`.
} size_class;

// The grid is valid from one sort to the next, and describes the agents as they stood at the sort.
typedef struct grid {
    float *x, *z;        // By slot, in whole grid units from the corner of the world.
    int32_t *order;      // By slot: the slot that the agent had before the sort.
    int32_t *row_starts; // For each class, the first slot of each of its rows, and then its end.
    float *x_samples;    // Every X_SAMPLE_STRIDE-th of `x`: few enough to stay in the cache for point queries.
    int32_t row_capacity;
    int32_t count;
    float drift; // The most metres that any agent has moved since the sort, along either axis.
    int32_t class_count;
    float largest_radius; // In metres.
    size_class classes[MAX_SIZE_CLASSES];
} grid;

// Allocates for a number of agents. On failure nothing changes. On success the grid is empty until the next sort.
bool thg_grid_reserve(grid *grid, heap *heap, int32_t capacity);
void thg_grid_destroy(grid *grid, heap *heap);

// Sorts the live archetypes into size classes, and fits the rows to them.
void thg_grid_plan(grid *grid, archetypes *archetypes, const throng_settings *settings);

// Finds the order of `agents->now`, using `agents->before` as scratch. The agents themselves do not move.
void thg_grid_sort(grid *grid, const agents *agents, const body_shape *shapes, const scheduler *scheduler);

// Fills `row_starts` and `x_samples`, after a sort.
void thg_grid_index_rows(grid *grid);

static inline int32_t grid_units(fixed coordinate)
{
    return (int32_t)((uint32_t)(coordinate + (1 << 30)) >> GRID_SHIFT);
}

// The row of a size class that holds a Z, given in grid units.
static inline int32_t grid_row(const size_class *size_class, int32_t z)
{
    return (int32_t)((uint64_t)z * size_class->row_multiplier >> 42);
}

// The first slot from `begin` up to `end` whose value is at least `bound`. It gallops, so near answers are quick.
static inline int32_t lower_bound_slot(const float *values, int32_t begin, int32_t end, float bound)
{
    int32_t stride = 1;
    while (stride <= end - begin && values[begin + stride - 1] < bound) {
        begin += stride;
        stride *= 2;
    }
    for (int32_t count = min_int(stride - 1, end - begin); count > 0;) {
        int32_t half = count / 2;
        bool before = values[begin + half] < bound;
        begin += before ? half + 1 : 0;
        count = before ? count - half - 1 : half;
    }
    return begin;
}

// The first slot of a class that is in a row or beyond it. That must be at or after `begin`.
static inline int32_t grid_row_start(const grid *grid, const size_class *size_class, int32_t row, int32_t begin)
{
    if (!size_class->row_count)
        return lower_bound_slot(grid->z, begin, size_class->end, (float)(row * size_class->row_height));
    return grid
        ->row_starts[size_class->row_starts_offset + clamp_int(row - size_class->first_row, 0, size_class->row_count)];
}

// Where the row that holds `slot` ends.
static inline int32_t grid_row_end(const grid *grid, const size_class *size_class, int32_t slot)
{
    return grid_row_start(grid, size_class, grid_row(size_class, (int32_t)grid->z[slot]) + 1, slot + 1);
}

// Iterates over the runs of slots that cover a square, one row of one size class at a time.
typedef struct grid_iterator {
    const grid *grid;
    int32_t x, z, reach; // The square's centre and half its side, in grid units.
    int32_t class_index, row_begin;
    int32_t begin, end; // The present run.
} grid_iterator;

// An iterator over the square that reaches `reach` metres from a centre. It is before its first run.
grid_iterator thg_grid_iterator_start(const grid *grid, world_pos centre, float reach);
// Moves to the next run, which may be empty. False when there are no more.
bool thg_grid_iterator_next(grid_iterator *iterator);

#endif
