// Lists each agent's neighbours. The rows within reach are runs of slots in order of X, along which a window slides as
// the agents go by. A list depends on its agent alone, never on the vector width or on who is searched for with it.
#ifndef THRONG_CROWD_KERNEL_SEARCH_H
#define THRONG_CROWD_KERNEL_SEARCH_H

#include "base/wide.h"
#include "crowd/grid.h"

enum {
    MAX_NEIGHBOURS = 256,
    LIST_ROOM = MAX_NEIGHBOURS + MAX_RUN_LIMIT + GRID_PADDING, // what one search may write
    PILE_SAMPLES = 12,                                         // taken from a run that is over its limit
    WINDOW = LANES < 8 ? 8 : LANES,                            // candidates that the quick way takes from a run
    PARTY_SIZE = 64,                                           // agents of one row that are searched for together
    PARTY_RUNS = 6,                                            // runs that a party can take the quick way
    MAX_RUNS = MAX_SIZE_CLASSES * (3 * MAX_ROW_RATIO + 2),
};

typedef struct run {
    int32_t cursor, end; // slots
    float reach;         // grid units
    int32_t limit;       // more candidates than this are a pile
} run;

// The bit of a window's hits which says that the run goes on within reach beyond it.
#define WINDOW_OVERFLOWS (1u << 31)

// Agents of one row, and what each finds in each run. It is filled in stages, none of which waits on itself.
typedef struct party {
    int32_t count;
    const int32_t *slots;
    float x[PARTY_SIZE], z[PARTY_SIZE];
    int32_t firsts[PARTY_RUNS][PARTY_SIZE]; // where its window begins
    uint32_t hits[PARTY_RUNS][PARTY_SIZE];  // one bit for each neighbour in it
} party;

typedef struct search {
    const grid *grid;
    int32_t row_end;                      // the runs serve the slots before this
    int32_t class_index;                  // of those slots
    int32_t first_rows[MAX_SIZE_CLASSES]; // where each class's runs last began
    int32_t run_count;
    int32_t own_begin, own_end; // the runs whose agents all have the searcher's archetype
    run runs[MAX_RUNS];
    party party;
} search;

// `search` must be all zero.
static inline void search_start(search *search, const grid *grid)
{
    search->grid = grid;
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
FORCE_INLINE uint32_t lanes_before(int32_t first, int32_t end, int32_t lanes)
{
    return (1u << min_int(end - first, lanes)) - 1;
}

// Here a lane is a candidate.
FORCE_INLINE uint32_t lanes_in_reach(const float *xs, const float *zs, float x, float z, float reach)
{
    wide2 offset = {w_sub(w_load(xs), w_splat(x)), w_sub(w_load(zs), w_splat(z))};
    return wm_lanes(w_below(w2_dot(offset, offset), reach * reach));
}

// The slow way, for any run. A pile is sampled, or it would be quadratic.
static NO_INLINE int32_t *list_long_run(const grid *grid, int32_t slot, const run *run, int32_t first, int32_t *list)
{
    float x = grid->x[slot], z = grid->z[slot];
    int32_t end = first_slot_from(grid->x, first, run->end, x + run->reach), stride = LANES, width = LANES;
    if (end - first > run->limit) {
        stride = (end - first) / PILE_SAMPLES;
        first += slot % stride;
        width = 1;
    }
    for (; first < end; first += stride) {
        uint32_t lanes =
            lanes_in_reach(grid->x + first, grid->z + first, x, z, run->reach) & lanes_before(first, end, width);
        if (slot >= first && slot < first + LANES) lanes &= ~(1u << (slot - first));
        pack_lanes(list, grid->order + first, lanes);
        list += count_lanes(lanes);
    }
    return list;
}

// Here a lane is an agent, which counts the candidates that it has left behind.
FORCE_INLINE void place_windows(const grid *grid, const run *run, const party *party, int32_t *firsts)
{
    const float *xs = grid->x;
    int32_t end = run->end, cursor = first_slot_from(xs, run->cursor, end, party->x[0] - run->reach);
    for (int32_t i = 0; i < party->count; i += LANES) {
        wide low = w_offset(w_load(party->x + i), -run->reach);
        wide_int first = wi_splat(cursor);
        for (float last_low = party->x[i + LANES - 1] - run->reach; cursor < end && xs[cursor] < last_low; cursor++)
            first = wi_select(w_above(low, xs[cursor]), wi_add(first, wi_splat(1)), first);
        wi_store(firsts + i, first);
    }
}

FORCE_INLINE void test_windows(const grid *grid, run run, const party *party, const int32_t *firsts, uint32_t *hits)
{
    const float *xs = grid->x, *zs = grid->z;
    for (int32_t i = 0, count = party->count; i < count; i++) {
        int32_t first = firsts[i];
        uint32_t lanes = 0;
        UNROLLED
        for (int32_t lane = 0; lane < WINDOW; lane += LANES)
            lanes |= lanes_in_reach(xs + first + lane, zs + first + lane, party->x[i], party->z[i], run.reach) << lane;
        if (UNLIKELY(run.end - first <= WINDOW))
            lanes &= lanes_before(first, run.end, WINDOW);
        else if (UNLIKELY(xs[first + WINDOW] < party->x[i] + run.reach))
            lanes = WINDOW_OVERFLOWS;
        hits[i] = lanes;
    }
}

static NO_INLINE void scout(const search *search, party *party)
{
    const grid *grid = search->grid;
    for (int32_t i = 0; i < party->count || i % LANES; i++) {
        int32_t slot = party->slots[min_int(i, party->count - 1)];
        party->x[i] = grid->x[slot];
        party->z[i] = grid->z[slot];
    }
    for (int32_t r = 0; r < search->run_count; r++) {
        const run *run = &search->runs[r];
        place_windows(grid, run, party, party->firsts[r]);
        test_windows(grid, *run, party, party->firsts[r], party->hits[r]);
        if (run->end != search->row_end) continue;
        for (int32_t i = 0; i < party->count; i++)
            party->hits[r][i] &= ~(1u << min_int(party->slots[i] - party->firsts[r][i], WINDOW));
    }
}

// The lists of a number of agents, one after another. They hold slots from before the sort.
typedef struct neighbour_lists {
    int32_t *entries;
    int32_t room; // no list is begun past this; LIST_ROOM more must follow
    int32_t used;
    int32_t *starts, *lengths; // by agent
    int32_t *mixed;            // by agent: 1 when its neighbours may be of other archetypes
} neighbour_lists;

FORCE_INLINE bool holds_strangers(const search *search, int32_t run)
{
    return run < search->own_begin || run >= search->own_end;
}

FORCE_INLINE void close_list(neighbour_lists *lists, int32_t agent, const int32_t *end, bool mixed)
{
    int32_t length = min_int((int32_t)(end - lists->entries) - lists->used, MAX_NEIGHBOURS);
    lists->starts[agent] = lists->used;
    lists->lengths[agent] = length;
    lists->mixed[agent] = mixed;
    lists->used += length;
}

static NO_INLINE void list_slowly(search *search, int32_t slot, neighbour_lists *lists, int32_t agent)
{
    const grid *grid = search->grid;
    int32_t *list = lists->entries + lists->used, *end = list;
    bool mixed = false;
    for (int32_t r = 0; r < search->run_count && end < list + MAX_NEIGHBOURS; r++) {
        run *run = &search->runs[r];
        run->cursor = first_slot_from(grid->x, run->cursor, run->end, grid->x[slot] - run->reach);
        int32_t *start = end;
        end = list_long_run(grid, slot, run, run->cursor, end);
        mixed |= end != start && holds_strangers(search, r);
    }
    close_list(lists, agent, end, mixed);
}

// Returns how many of the party there was room for. `run_count` is the search's, given apart so that it can be
// constant.
FORCE_INLINE int32_t list_party(search *search, const party *party, int32_t run_count, neighbour_lists *all,
                                int32_t first_agent)
{
    const int32_t *order = search->grid->order;
    neighbour_lists lists = *all;
    uint32_t strangers[PARTY_RUNS];
    for (int32_t r = 0; r < run_count; r++) strangers[r] = holds_strangers(search, r) ? UINT32_MAX : 0;
    int32_t i = 0;
    for (int32_t count = party->count; i < count && lists.used < lists.room; i++) {
        int32_t *end = lists.entries + lists.used;
        uint32_t mixed = 0, any = 0;
        for (int32_t r = 0; r < run_count; r++) {
            uint32_t hits = party->hits[r][i];
            any |= hits;
            mixed |= hits & strangers[r];
            UNROLLED
            for (int32_t lane = 0; lane < WINDOW; lane += LANES) {
                uint32_t lanes = hits >> lane & ALL_LANES;
                pack_lanes(end, order + party->firsts[r][i] + lane, lanes);
                end += count_lanes(lanes);
            }
        }
        if (UNLIKELY(any & WINDOW_OVERFLOWS)) {
            all->used = lists.used;
            list_slowly(search, party->slots[i], all, first_agent + i);
            lists.used = all->used;
        } else {
            close_list(&lists, first_agent + i, end, mixed);
        }
    }
    all->used = lists.used;
    for (int32_t r = 0; r < run_count; r++) search->runs[r].cursor = party->firsts[r][i - 1];
    return i;
}

// Lists the neighbours of as many of `slots` as there is room for, at least one, and returns how many. Slots must rise,
// from call to call too.
static NO_INLINE int32_t list_neighbours(search *search, const int32_t *slots, int32_t count, neighbour_lists *lists)
{
    int32_t done = lists->used = 0;
    while (done < count && lists->used < lists->room) {
        if (slots[done] >= search->row_end) enter_row(search, slots[done]);
        if (search->run_count > PARTY_RUNS) {
            list_slowly(search, slots[done], lists, done);
            done++;
            continue;
        }
        party *party = &search->party;
        party->slots = slots + done;
        party->count = min_int(count - done, PARTY_SIZE);
        while (party->slots[party->count - 1] >= search->row_end) party->count--;
        scout(search, party);
        done += search->run_count == 3 ? list_party(search, party, 3, lists, done)
                                       : list_party(search, party, search->run_count, lists, done);
    }
    return done;
}

#endif
