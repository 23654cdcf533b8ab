// Lists each agent's neighbours, for the sweep. Each grid row within reach is a run of slots in order of X, along which
// a window slides as the agents go by. A list depends on its agent alone, never on the vector width or on the agents
// that are searched for with it.
//
// The fast path serves a group of agents from one row in two stages. find_group_hits tests candidates with one agent in
// each lane, and leaves a bit mask of hits for each agent and run. list_group_neighbours turns those masks into lists.
// An agent whose hits do not fit a mask takes the general path, list_agent_neighbours.
#ifndef THRONG_CROWD_GRID_NEIGHBOUR_SEARCH_H
#define THRONG_CROWD_GRID_NEIGHBOUR_SEARCH_H

#include "base/simd/wide.h"
#include "crowd/grid/grid.h"

enum {
    MAX_NEIGHBOURS = 256,
    MAX_LIST_WRITE = MAX_NEIGHBOURS + MAX_RUN_LIMIT + GRID_PADDING, // entries that one agent's search may write
    PILE_SAMPLES = 12,                                              // taken from a run that is over its limit
    WINDOW = 8,                                                     // adjacent candidates that one hit mask covers
    // The candidates that the fast path tests at once. They are too few to count as a pile.
    CANDIDATE_BLOCK = LANES > 8   ? 32
                      : LANES > 1 ? 16
                                  : 8,
    USUAL_CANDIDATES = LANES > 1 ? LANES + 4 : 0, // about as many as a vector of agents has within reach in one row
    GROUP_SIZE = 64,                              // agents of one row that are searched for together
    MAX_GROUP_RUNS = 6,                           // the most runs that the fast path takes
    MAX_RUNS = MAX_SIZE_CLASSES * (3 * MAX_ROW_RATIO + 2),
};

// The slots of one grid row that are still ahead of the search.
typedef struct run {
    int32_t cursor, end; // slots
    float reach;         // grid units
    int32_t limit;       // more candidates than this are a pile
} run;

// The hit mask of an agent whose neighbours in a run do not fit in one window.
enum { WINDOW_OVERFLOWS = 1 << WINDOW };

// Agents of one row, and their hits in each run. The arrays have room to repeat the last agent for one more vector.
typedef struct row_group {
    int32_t count;
    int32_t slots[GROUP_SIZE + LANES];
    float x[GROUP_SIZE + LANES], z[GROUP_SIZE + LANES];
    int32_t firsts[MAX_GROUP_RUNS][GROUP_SIZE + LANES]; // the slot at which the agent's window begins
    int32_t hits[MAX_GROUP_RUNS][GROUP_SIZE + LANES];   // one bit for each neighbour in the window
} row_group;

// A search in progress. It visits slots in rising order.
typedef struct neighbour_search {
    const grid *grid;
    int32_t row_end;                      // the runs serve the slots before this
    int32_t class_index;                  // the size class of those slots
    int32_t first_rows[MAX_SIZE_CLASSES]; // where each class's runs last began
    int32_t run_count;
    int32_t own_begin, own_end; // the runs whose agents all have the searcher's archetype
    run runs[MAX_RUNS];
    row_group row_group;
} neighbour_search;

// `search` must be all zero.
static inline void neighbour_search_init(neighbour_search *search, const grid *grid)
{
    search->grid = grid;
    search->class_index = -1;
}

// Adds a run for each row of `other_class` that is within reach of the searcher's row, which begins at `low_z`.
static inline void add_runs(neighbour_search *search, int32_t other_class, int32_t low_z)
{
    const grid *grid = search->grid;
    const size_class *own = &grid->classes[search->class_index], *other = &grid->classes[other_class];
    int32_t reach = own->search_radius[other_class];
    int32_t first_row = grid_row(other, max_int(low_z - reach, 0));
    float above = (float)((grid_row(other, low_z + own->row_height - 1 + reach) + 1) * other->row_height);
    int32_t begin = search->first_rows[other_class] =
        grid_row_start(grid, other, first_row, search->first_rows[other_class]);
    while (begin < other->end && grid->z[begin] < above) {
        int32_t end = grid_row_end(grid, other, begin);
        search->runs[search->run_count++] = (run){begin, end, (float)reach, own->run_limit[other_class]};
        begin = end;
    }
}

// Finds the runs for the row that holds `slot`.
static NO_INLINE void enter_row(neighbour_search *search, int32_t slot)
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
FORCE_INLINE uint32_t lanes_before(int32_t first, int32_t end, int32_t lanes)
{
    return (1u << min_int(end - first, lanes)) - 1;
}

// One bit for each of a vector of candidates that is within reach of (x, z): dx^2 + dz^2 < reach^2.
FORCE_INLINE uint32_t lanes_in_reach(const float *xs, const float *zs, float x, float z, float reach)
{
    wide2 offset = {w_sub(w_load(xs), w_splat(x)), w_sub(w_load(zs), w_splat(z))};
    return wm_to_bits(w_below(w2_dot(offset, offset), reach * reach));
}

// Appends an agent's neighbours in one run of any length to `list`, and returns its new end. A run that is over its
// limit is a pile, and is only sampled, or the search would be quadratic.
static NO_INLINE int32_t *list_run_neighbours(const grid *grid, int32_t slot, const run *run, int32_t first,
                                              int32_t *list)
{
    float x = grid->x[slot], z = grid->z[slot];
    int32_t end = lower_bound_slot(grid->x, first, run->end, x + run->reach), stride = LANES, width = LANES;
    if (end - first > run->limit) {
        stride = (end - first) / PILE_SAMPLES;
        first += slot % stride;
        width = 1;
    }
    for (; first < end; first += stride) {
        uint32_t lanes =
            lanes_in_reach(grid->x + first, grid->z + first, x, z, run->reach) & lanes_before(first, end, width);
        if (slot >= first && slot < first + LANES) lanes &= ~(1u << (slot - first));
        compress_lanes(list, grid->order + first, lanes);
        list += count_lanes(lanes);
    }
    return list;
}

// Counts the candidates from `first` to `end` whose X is below `bound`. It looks at one block at most.
FORCE_INLINE int32_t count_before(const float *xs, int32_t first, int32_t end, float bound)
{
    uint32_t before = 0;
    UNROLLED
    for (int32_t lane = 0; lane < CANDIDATE_BLOCK; lane += LANES)
        before |= wm_to_bits(w_below(w_load(xs + first + lane), bound)) << lane;
    return min_int(lowest_set_bit(~before | 1u << (CANDIDATE_BLOCK - 1)), end - first);
}

// For the agent in each lane, one bit for each of four candidates with dx^2 + dz^2 < reach^2, below the bits of
// `found`.
FORCE_INLINE wide_int test_four_candidates(wide_int found, const float *xs, const float *zs, wide2 at, float reach)
{
    found = wi_shift_left(found, 4);
    UNROLLED
    for (int32_t i = 0; i < 4; i++) {
        wide2 offset = {w_sub(at.x, w_splat(xs[i])), w_sub(at.z, w_splat(zs[i]))};
        found = wi_set_bits(found, 1u << i, w_below(w2_dot(offset, offset), reach * reach));
    }
    return found;
}

// The same for `count` candidates. The usual number is always tested, since a branch on the count is mispredicted.
FORCE_INLINE wide_int test_candidates(const float *xs, const float *zs, int32_t count, wide2 at, float reach)
{
    wide_int found = wi_splat(0);
    for (int32_t four = (count + 3) / 4 * 4 - 4; four >= USUAL_CANDIDATES; four -= 4)
        found = test_four_candidates(found, xs + four, zs + four, at, reach);
    UNROLLED
    for (int32_t four = USUAL_CANDIDATES - 4; four >= 0; four -= 4)
        found = test_four_candidates(found, xs + four, zs + four, at, reach);
    return wi_mask(found, (1u << count) - 1);
}

// 2^exponent. SSE2 cannot shift each lane by its own count, so this and the next use a float's exponent.
FORCE_INLINE wide power_of_two(wide_int exponent)
{
    return w_from_bits(wi_shift_left(wi_add(exponent, wi_splat(127)), 23));
}
// The index of the lowest set bit in each lane: log2(a & -a).
FORCE_INLINE wide_int lowest_set_bits(wide_int a)
{
    return wi_sub(wi_shift_right(w_bits(w_from_int(wi_and(a, wi_sub(wi_splat(0), a)))), 23), wi_splat(127));
}

// Finds the window and the hit mask of each agent of a group in one run. Each round takes a vector of agents, or as
// many of them as one block of candidates covers.
FORCE_INLINE void find_group_hits_in_run(const grid *grid, run run, bool is_own_row, const row_group *row_group,
                                         int32_t *firsts, int32_t *hits)
{
    const float *xs = grid->x;
    int32_t first = run.cursor;
    for (int32_t i = 0, done_agents; i < row_group->count; i += done_agents) {
        if (first < run.end && xs[first] < row_group->x[i] - run.reach)
            first = lower_bound_slot(xs, first, run.end, row_group->x[i] - run.reach);
        wide2 at = {w_load(row_group->x + i), w_load(row_group->z + i)};
        int32_t end = min_int(first + CANDIDATE_BLOCK - 1, run.end);
        done_agents = LANES;
        if (UNLIKELY(end < run.end && xs[end] < row_group->x[i + LANES - 1] + run.reach))
            done_agents -= count_lanes(wm_to_bits(w_above(at.x, xs[end] - run.reach)));
        if (UNLIKELY(!done_agents)) {
            firsts[i] = first;
            hits[i] = WINDOW_OVERFLOWS;
            done_agents = 1;
            continue;
        }
        wide_int found =
            test_candidates(xs + first, grid->z + first,
                            count_before(xs, first, end, row_group->x[i + done_agents - 1] + run.reach), at, run.reach);
        // An agent is not its own neighbour: found ^= 1 << (slot - first)
        if (is_own_row)
            found = wi_xor(found, wi_truncate(power_of_two(wi_mask(
                                      wi_sub(wi_load(row_group->slots + i), wi_splat(first)), CANDIDATE_BLOCK - 1))));
        // The window begins at the first hit: hits = min(found >> skipped, WINDOW_OVERFLOWS)
        wide_int skipped = wi_keep_if(wi_less(wi_splat(0), found), lowest_set_bits(found));
        wi_store(firsts + i, wi_add(wi_splat(first), skipped));
        wi_store(hits + i, wi_truncate(w_at_most(w_mul(w_from_int(found), power_of_two(wi_sub(wi_splat(0), skipped))),
                                                 WINDOW_OVERFLOWS)));
        first += count_before(xs, first, end, row_group->x[i + done_agents] - run.reach);
    }
}

// Loads the positions of a group's agents, and finds their hits in every run.
static NO_INLINE void find_group_hits(neighbour_search *search, const int32_t *slots)
{
    const grid *grid = search->grid;
    row_group *row_group = &search->row_group;
    int32_t count = row_group->count, last = slots[count - 1];
    memcpy(row_group->slots, slots, (size_t)count * sizeof *slots);
    if (last - slots[0] == count - 1) {
        for (int32_t i = 0; i < count; i += LANES) {
            w_store(row_group->x + i, w_load(grid->x + slots[0] + i));
            w_store(row_group->z + i, w_load(grid->z + slots[0] + i));
        }
    } else {
        for (int32_t i = 0; i < count; i++) {
            row_group->x[i] = grid->x[slots[i]];
            row_group->z[i] = grid->z[slots[i]];
        }
    }
    wi_store(row_group->slots + count, wi_splat(last));
    w_store(row_group->x + count, w_splat(grid->x[last]));
    w_store(row_group->z + count, w_splat(grid->z[last]));
    for (int32_t r = 0; r < search->run_count; r++) {
        run *run = &search->runs[r];
        run->cursor = lower_bound_slot(grid->x, run->cursor, run->end, row_group->x[0] - run->reach);
        find_group_hits_in_run(grid, *run, run->end == search->row_end, row_group, row_group->firsts[r],
                               row_group->hits[r]);
    }
}

// The neighbour lists of several agents, end to end. The entries are slots from before the sort.
typedef struct neighbour_lists {
    int32_t *entries;
    int32_t room; // no list is begun past this; MAX_LIST_WRITE more entries must follow
    int32_t used;
    int32_t *starts, *lengths; // by agent
    int32_t *mixed;            // by agent: 1 when its neighbours may be of other archetypes
} neighbour_lists;

// Whether a run may hold agents of another archetype than the searcher's.
FORCE_INLINE bool run_is_mixed(const neighbour_search *search, int32_t run)
{
    return run < search->own_begin || run >= search->own_end;
}

FORCE_INLINE void close_list(neighbour_lists *lists, int32_t agent, int32_t length, bool mixed)
{
    lists->starts[agent] = lists->used;
    lists->lengths[agent] = length;
    lists->mixed[agent] = mixed;
    lists->used += length;
}

// The general path: lists one agent's neighbours in every run.
static NO_INLINE void list_agent_neighbours(neighbour_search *search, int32_t slot, neighbour_lists *lists,
                                            int32_t agent)
{
    const grid *grid = search->grid;
    int32_t *list = lists->entries + lists->used, *end = list;
    bool mixed = false;
    for (int32_t r = 0; r < search->run_count && end < list + MAX_NEIGHBOURS; r++) {
        run *run = &search->runs[r];
        run->cursor = lower_bound_slot(grid->x, run->cursor, run->end, grid->x[slot] - run->reach);
        int32_t *start = end;
        end = list_run_neighbours(grid, slot, run, run->cursor, end);
        mixed |= end != start && run_is_mixed(search, r);
    }
    close_list(lists, agent, min_int((int32_t)(end - list), MAX_NEIGHBOURS), mixed);
}

// Turns a group's hit masks into lists, and returns how many agents there was room for. The last two arguments follow
// from the search, and are passed so that the usual case compiles with constants.
FORCE_INLINE int32_t list_group_neighbours(neighbour_search *search, neighbour_lists *all, int32_t first_agent,
                                           int32_t run_count, bool may_be_mixed)
{
    const row_group *row_group = &search->row_group;
    const int32_t *order = search->grid->order;
    neighbour_lists lists = *all;
    int32_t mixed_masks[MAX_GROUP_RUNS];
    for (int32_t r = 0; r < run_count; r++) mixed_masks[r] = may_be_mixed && run_is_mixed(search, r) ? -1 : 0;
    int32_t i = 0;
    for (int32_t count = row_group->count; i < count && lists.used < lists.room; i++) {
        int32_t *start = lists.entries + lists.used, *end = start, mixed = 0, any = 0;
        for (int32_t r = 0; r < run_count; r++) {
            int32_t hits = row_group->hits[r][i];
            mixed |= hits & mixed_masks[r];
            any |= hits;
            end = compress_eight(end, order + row_group->firsts[r][i], (uint8_t)hits);
        }
        if (UNLIKELY(any & WINDOW_OVERFLOWS)) {
            all->used = lists.used;
            list_agent_neighbours(search, row_group->slots[i], all, first_agent + i);
            lists.used = all->used;
        } else {
            close_list(&lists, first_agent + i, (int32_t)(end - start), mixed);
        }
    }
    all->used = lists.used;
    return i;
}

// Lists the neighbours of as many of `slots` as there is room for, at least one, and returns how many. Slots must rise,
// from call to call too.
static NO_INLINE int32_t list_neighbours(neighbour_search *search, const int32_t *slots, int32_t count,
                                         neighbour_lists *lists)
{
    int32_t done = lists->used = 0;
    while (done < count && lists->used < lists->room) {
        if (slots[done] >= search->row_end) enter_row(search, slots[done]);
        if (search->run_count > MAX_GROUP_RUNS) {
            list_agent_neighbours(search, slots[done], lists, done);
            done++;
            continue;
        }
        row_group *row_group = &search->row_group;
        row_group->count = min_int(count - done, GROUP_SIZE);
        while (slots[done + row_group->count - 1] >= search->row_end) row_group->count--;
        find_group_hits(search, slots + done);
        bool is_usual = search->run_count == 3 && search->own_end - search->own_begin == 3;
        done += is_usual ? list_group_neighbours(search, lists, done, 3, false)
                         : list_group_neighbours(search, lists, done, search->run_count, true);
    }
    return done;
}

#endif
