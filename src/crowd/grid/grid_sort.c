// A parallel sample sort for keys that were in order a step ago. Each task first splits its chunk into the agents that
// kept their row, which a short insertion puts in order, and the few displaced ones, which it sorts. Each task then
// merges one range of keys from all those runs. Keys are unique, so the result does not depend on the number of tasks.
#include "crowd/grid/grid.h"

#include "base/sort.h"

enum { MAX_CHUNKS = 64, SORT_GRAIN = 4096, MAX_INSERTION = 8, PREFETCH_DISTANCE = 96 };

// The fields of a sort key, from the top: size class, row, X, and the slot before the sort.
enum { CLASS_SHIFT = 61, ROW_SHIFT = 43, X_SHIFT = 22, X_MASK = (1 << 21) - 1, SLOT_MASK = (1 << X_SHIFT) - 1 };

typedef struct key_run {
    const uint64_t *keys;
    int32_t count;
} key_run;

typedef struct sort_job {
    grid *grid;
    const body *bodies;
    const body_shape *shapes;
    int32_t count, chunks;
    uint64_t *kept, *displaced, *gathered, *scratch; // Each is as long as the crowd.
    float *unsorted_z;
    key_run runs[2 * MAX_CHUNKS];
    uint64_t bounds[MAX_CHUNKS + 1]; // The first key of each range that is merged.
} sort_job;

// Inserts a key into sorted keys, unless it belongs more than MAX_INSERTION places from their end.
static bool insert_near_end(uint64_t *keys, int32_t count, uint64_t key)
{
    if (count > MAX_INSERTION && keys[count - MAX_INSERTION] > key) return false;
    for (; count > 0 && keys[count - 1] > key; count--) keys[count] = keys[count - 1];
    keys[count] = key;
    return true;
}

// The first task: makes the keys of a chunk of slots, as two sorted runs.
static void split_chunk(int32_t chunk, void *context)
{
    sort_job *job = context;
    int32_t begin = split_point(job->count, job->chunks, chunk), end = split_point(job->count, job->chunks, chunk + 1);
    const body *bodies = job->bodies;
    const float *last_z = job->grid->z;
    float *unsorted_z = job->unsorted_z;
    uint64_t *kept = job->kept + begin, *displaced = job->displaced + begin, highest = 0, class_bits = 0;
    int32_t kept_count = 0, displaced_count = 0;
    const body_shape *shapes = job->shapes;
    uint32_t class_index = UINT32_MAX;
    size_class rows = {0};
    for (int32_t slot = begin; slot < end; slot++) {
        PREFETCH(&bodies[min_int(slot + PREFETCH_DISTANCE, end)]);
        if (UNLIKELY(shapes[body_archetype(&bodies[slot])].size_class != class_index)) {
            class_index = shapes[body_archetype(&bodies[slot])].size_class;
            rows.row_multiplier = job->grid->classes[class_index].row_multiplier;
            class_bits = (uint64_t)class_index << CLASS_SHIFT;
        }
        int32_t z = grid_units(bodies[slot].z), row = grid_row(&rows, z);
        uint64_t key =
            class_bits | (uint64_t)row << ROW_SHIFT | (uint64_t)grid_units(bodies[slot].x) << X_SHIFT | (uint64_t)slot;
        unsorted_z[slot] = (float)z;
        // The last row is only a hint, since spawns and despawns put other agents in a slot.
        bool same_row = row == grid_row(&rows, (int32_t)last_z[slot]);
        if (same_row && key > highest)
            kept[kept_count++] = highest = key;
        else if (same_row && insert_near_end(kept, kept_count, key))
            kept_count++;
        else
            displaced[displaced_count++] = key;
    }
    thg_sort_shuffled_keys(displaced, displaced_count, job->scratch + begin);
    job->runs[chunk] = (key_run){kept, kept_count};
    job->runs[job->chunks + chunk] = (key_run){displaced, displaced_count};
    job->bounds[chunk] =
        kept_count > displaced_count ? kept[0] : displaced[split_point(displaced_count, job->chunks, chunk)];
}

// A local copy of the job's pointers, so that the compiler knows that the stores cannot change them.
typedef struct sort_output {
    int32_t *order;
    float *x, *z;
    const float *unsorted_z;
} sort_output;

static inline void write_key(sort_output to, size_t slot, uint64_t key)
{
    to.order[slot] = (int32_t)(key & SLOT_MASK);
    to.x[slot] = (float)(int32_t)(key >> X_SHIFT & X_MASK);
    to.z[slot] = to.unsorted_z[key & SLOT_MASK];
}

// The second task: merges one range of keys from all the runs into the grid. The longest piece is read in place, and
// the rest are sorted and woven into it.
static void merge_range(int32_t range, void *context)
{
    const sort_job *job = context;
    key_run pieces[2 * MAX_CHUNKS] = {{0}};
    int32_t slot = 0, longest = 0, rest_count = 0;
    for (int32_t i = 0; i < 2 * job->chunks; i++) {
        key_run run = job->runs[i];
        int32_t begin = thg_lower_bound_key(run.keys, run.count, job->bounds[range]);
        pieces[i] =
            (key_run){run.keys + begin, thg_lower_bound_key(run.keys, run.count, job->bounds[range + 1]) - begin};
        slot += begin;
        if (pieces[i].count > pieces[longest].count) longest = i;
    }
    uint64_t *rest = job->gathered + slot;
    for (int32_t i = 0; i < 2 * job->chunks; i++) {
        if (i == longest || pieces[i].count == 0) continue;
        memcpy(rest + rest_count, pieces[i].keys, (size_t)pieces[i].count * sizeof *rest);
        rest_count += pieces[i].count;
    }
    thg_sort_keys(rest, rest_count, job->scratch + slot);

    const sort_output to = {job->grid->order, job->grid->x, job->grid->z, job->unsorted_z};
    key_run bulk = pieces[longest];
    size_t written = (size_t)slot, next = 0;
    for (int32_t i = 0; i <= rest_count; i++) {
        uint64_t bound = i < rest_count ? rest[i] : UINT64_MAX;
        for (; next < (size_t)bulk.count && bulk.keys[next] < bound; next++) write_key(to, written++, bulk.keys[next]);
        if (i < rest_count) write_key(to, written++, bound);
    }
}

void thg_grid_sort(grid *grid, const agents *agents, const body_shape *shapes, const scheduler *scheduler)
{
    _Static_assert(sizeof(body) >= 4 * sizeof(uint64_t), "the spare bodies hold four arrays of keys");
    int32_t count = grid->count = agents->count;
    if (count == 0) return;
    uint64_t *keys = (void *)agents->before.bodies;
    sort_job job = {
        .grid = grid,
        .bodies = agents->now.bodies,
        .shapes = shapes,
        .count = count,
        .chunks = thg_scheduler_task_count(scheduler, count, SORT_GRAIN, min_int(4 * scheduler->threads, MAX_CHUNKS)),
        .kept = keys,
        .displaced = keys + count,
        .gathered = keys + 2 * (size_t)count,
        .scratch = keys + 3 * (size_t)count,
        .unsorted_z = (void *)agents->before.steering_states};
    thg_scheduler_run(scheduler, split_chunk, job.chunks, &job);
    thg_sort_keys(job.bounds, job.chunks, job.scratch);
    job.bounds[0] = 0;
    job.bounds[job.chunks] = UINT64_MAX;
    thg_scheduler_run(scheduler, merge_range, job.chunks, &job);
}
