// Lists each agent's neighbours. Here a lane is a candidate: the rows within reach are runs of slots in order of X, and
// a cursor slides along each as the agents go by. A list depends on its agent alone, never on the vector width.
#ifndef THRONG_CROWD_KERNEL_SEARCH_H
#define THRONG_CROWD_KERNEL_SEARCH_H

#include "base/wide.h"
#include "crowd/grid.h"

enum {
    MAX_NEIGHBOURS = 256,
    LIST_ROOM = MAX_NEIGHBOURS + MAX_RUN_LIMIT + GRID_PADDING, // what one search may write
    PILE_SAMPLES = 12,                                         // taken from a run that is over its limit
    MAX_RUNS = MAX_SIZE_CLASSES * (3 * MAX_ROW_RATIO + 2),
};

typedef struct run {
    int32_t cursor, end; // slots
    float reach;         // grid units
    int32_t limit;       // more candidates than this are a pile
} run;

typedef struct search {
    const grid *grid;
    int32_t row_end;                      // the runs serve the slots before this
    int32_t class_index;                  // of those slots
    int32_t first_rows[MAX_SIZE_CLASSES]; // where each class's runs last began
    int32_t run_count;
    int32_t own_begin, own_end; // the runs whose agents all have the searcher's archetype
    run runs[MAX_RUNS];
} search;

static inline void search_start(search *search, const grid *grid)
{
    search->grid = grid;
    search->row_end = 0;
    search->class_index = -1;
}

static inline void add_runs(search *search, int32_t other_class, int32_t low_z)
{
    const grid *grid = search->grid;
    const size_class *own = &grid->classes[search->class_index], *other = &grid->classes[other_class];
    int32_t reach = own->reach[other_class];
    int32_t first_row = grid_row(other, max_int(low_z - reach, 0));
    float above = (float)((grid_row(other, low_z + own->row_height - 1 + reach) + 1) * other->row_height);
    int32_t begin = search->first_rows[other_class] =
        first_slot_from(grid->z, search->first_rows[other_class], other->end, (float)(first_row * other->row_height));
    while (begin < other->end && grid->z[begin] < above) {
        int32_t end = grid_row_end(grid, other, begin);
        search->runs[search->run_count++] = (run){begin, end, (float)reach, own->run_limit[other_class]};
        begin = end;
    }
}

static NO_INLINE void enter_row(search *search, int32_t slot)
{
    const grid *grid = search->grid;
    while (search->class_index < 0 || slot >= grid->classes[search->class_index].end) {
        search->class_index++;
        for (int32_t i = 0; i < grid->class_count; i++) search->first_rows[i] = grid->classes[i].begin;
    }
    const size_class *own = &grid->classes[search->class_index];
    search->row_end = grid_row_end(grid, own, slot);
    search->run_count = 0;
    // Large bodies come first, so that a full list never leaves one out.
    for (int32_t other = grid->class_count - 1; other >= 0; other--) {
        if (other == search->class_index) search->own_begin = search->run_count;
        add_runs(search, other, grid_row(own, (int32_t)grid->z[slot]) * own->row_height);
        if (other == search->class_index) search->own_end = own->only_archetype < 0 ? 0 : search->run_count;
    }
}

// One bit for each lane from `first` that is before `end`.
FORCE_INLINE uint32_t lanes_before(int32_t first, int32_t end) { return (1u << min_int(end - first, LANES)) - 1; }

FORCE_INLINE int32_t *list_lanes(const grid *grid, int32_t slot, int32_t first, uint32_t lanes, float reach,
                                 int32_t *list)
{
    wide2 offset = {w_sub(w_load(grid->x + first), w_splat(grid->x[slot])),
                    w_sub(w_load(grid->z + first), w_splat(grid->z[slot]))};
    wide_mask is_self = wi_equal(wi_load(grid->order + first), wi_splat(grid->order[slot]));
    lanes &= wm_lanes(wm_unless(w_below(w2_dot(offset, offset), reach * reach), is_self));
    pack_lanes(list, grid->order + first, lanes);
    return list + count_lanes(lanes);
}

// The slow way, for a run whose candidates do not fit in one vector. A pile is sampled, or it would be quadratic.
static NO_INLINE int32_t *list_long_run(const grid *grid, int32_t slot, run *run, int32_t *list)
{
    int32_t first = run->cursor = first_slot_from(grid->x, run->cursor, run->end, grid->x[slot] - run->reach);
    int32_t end = first_slot_from(grid->x, first, run->end, grid->x[slot] + run->reach);
    if (end - first <= run->limit) {
        for (; first < end; first += LANES)
            list = list_lanes(grid, slot, first, lanes_before(first, end), run->reach, list);
        return list;
    }
    int32_t stride = (end - first) / PILE_SAMPLES;
    for (first += slot % stride; first < end; first += stride)
        list = list_lanes(grid, slot, first, 1, run->reach, list);
    return list;
}

FORCE_INLINE int32_t *list_run(const grid *grid, int32_t slot, run *run, int32_t *list)
{
    enum { WINDOW = LANES < 8 ? 8 : LANES };
    float low = grid->x[slot] - run->reach;
    int32_t first = run->cursor, end = run->end;
    for (int32_t from = first, i = 0; i < WINDOW && (i == 0 || from < end); i += LANES, from += LANES)
        first += count_lanes(wm_lanes(w_below(w_load(grid->x + from), low)) & lanes_before(from, end));
    run->cursor = first;
    if (UNLIKELY(end - first > WINDOW && grid->x[first + WINDOW] < grid->x[slot] + run->reach))
        return list_long_run(grid, slot, run, list);
    for (int32_t i = 0; i < WINDOW && (i == 0 || first < end); i += LANES, first += LANES)
        list = list_lanes(grid, slot, first, lanes_before(first, end), run->reach, list);
    return list;
}

// Writes the neighbours' slots from before the sort, and returns how many. `mixed` is set when they may be of other
// archetypes. Slots must be asked for in rising order.
FORCE_INLINE int32_t list_neighbours(search *search, const grid *grid, int32_t slot, int32_t *list, bool *mixed)
{
    if (UNLIKELY(slot >= search->row_end)) enter_row(search, slot);
    int32_t *end = list;
    bool strangers = false;
    for (int32_t i = 0, count = search->run_count; i < count && end < list + MAX_NEIGHBOURS; i++) {
        int32_t *start = end;
        end = list_run(grid, slot, &search->runs[i], end);
        if (i < search->own_begin || i >= search->own_end) strangers |= end != start;
    }
    *mixed = strangers;
    return min_int((int32_t)(end - list), MAX_NEIGHBOURS);
}

#endif
