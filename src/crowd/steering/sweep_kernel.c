// The sweep: the one pass of a step that visits every agent. It takes a chunk of slots at a time, and does everything
// to them while they are in the cache. It copies them into sorted order, lists the neighbours of the agents that are
// due for an update, steers those in SIMD batches, and moves them all.
#include "crowd/steering/kernels.h"

#include "crowd/grid/neighbour_search.h"
#include "crowd/movement/integrate.h"
#include "crowd/steering/update.h"

enum {
    CHUNK_SLOTS = 1024,        // the most slots in a chunk
    CHUNK_DUE_AGENTS = 256,    // the most of them that are due for an update
    CHUNK_LIST_ENTRIES = 2560, // neighbours that are listed before the agents listed so far are updated
    COPY_GROUP = 8,            // slots that are copied between two prefetches
    PREFETCH_DISTANCE = 48,    // slots
};

// A task's working memory. Its arrays have one entry for each agent of the chunk that is due.
typedef struct sweep_chunk {
    neighbour_search search;
    bool is_uniform; // whether the due agents are known to agree on STATUS_BATCH_KEY
    int32_t slots[CHUNK_DUE_AGENTS];
    int32_t unbatched[CHUNK_DUE_AGENTS]; // the due agents that are in no batch yet
    int32_t list_starts[CHUNK_DUE_AGENTS], list_lengths[CHUNK_DUE_AGENTS], mixed[CHUNK_DUE_AGENTS];
    int32_t lists[CHUNK_LIST_ENTRIES + MAX_LIST_WRITE];
    simd_batch batch;
} sweep_chunk;
_Static_assert(sizeof(sweep_chunk) < 52 * 1024, "a task has 64 KiB of stack");

// One bit for each trait of movement whose range differs among the archetypes that have agents.
static uint32_t find_varied_traits(const archetypes *archetypes)
{
    const throng_archetype_def *first = NULL;
    uint32_t varied = 0;
    for (int32_t i = 0; i < archetypes->count; i++) {
        if (!archetypes->items[i].population) continue;
        const throng_archetype_def *def = &archetypes->items[i].def;
        if (!first) first = def;
        for (trait each = TRAIT_MAX_SPEED; each <= TRAIT_TURN_ACCELERATION; each++) {
            throng_range own = *trait_range(def, each), other = *trait_range(first, each);
            varied |= (uint32_t)(own.min != other.min || own.max != other.max) << each;
        }
    }
    return varied;
}

static void chunk_init(sweep_chunk *chunk, crowd *crowd, const crowd_step *step, const body *others)
{
    neighbour_search_init(&chunk->search, &crowd->grid);
    simd_batch *batch = &chunk->batch;
    batch->crowd = crowd;
    batch->step = step;
    batch->settings = step->settings;
    batch->others = others;
    batch->homes = crowd->agents.homes;
    batch->varied_traits = find_varied_traits(&crowd->archetypes);
}

// Prefetches the records of a range of slots, which prefetch_ahead has not reached.
static void prefetch_slots(const crowd *crowd, slot_range to_prefetch)
{
    const agents *agents = &crowd->agents;
    for (int32_t slot = to_prefetch.begin; slot < to_prefetch.end; slot += 2) {
#define PREFETCH_SORTED(type, name) \
    PREFETCH(&agents->before.name[crowd->grid.order[slot]]), PREFETCH(&agents->now.name[slot]);
        SORTED_AGENT_ARRAYS(PREFETCH_SORTED)
    }
}

// Whether agents whose statuses hold the same goal slot may yet follow different orders.
static bool orders_share_status_slots(const crowd *crowd) { return crowd->targets.orders.ids.used > THRONG_MAX_ORDERS; }

// Copies agents from `before` into their sorted slots in `now` until the chunk is full, and lists those that are due.
// The others count down their wait. Returns how many are due, and moves `slots->begin` past all that it copied.
static NO_INLINE int32_t gather_due_agents(sweep_chunk *chunk, crowd *crowd, slot_range *slots)
{
    const sorted_arrays before = crowd->agents.before, now = crowd->agents.now;
    const int32_t *order = crowd->grid.order;
    uint32_t *links = crowd->agents.ids.links, any_status = 0, every_status = UINT32_MAX;
    int32_t *due = chunk->slots, *prefetched = &chunk->batch.to_prefetch.begin;
    size_t slot = (size_t)slots->begin, end = (size_t)min_int(slots->end, slots->begin + CHUNK_SLOTS);
    while (slot < end && due <= chunk->slots + CHUNK_DUE_AGENTS - COPY_GROUP) {
        int32_t ahead = min_int((int32_t)slot + COPY_GROUP + PREFETCH_DISTANCE, slots->end);
        prefetch_slots(crowd, (slot_range){max_int(*prefetched, (int32_t)slot), ahead});
        *prefetched = max_int(*prefetched, ahead);
        for (size_t stop = end - slot < COPY_GROUP ? end : slot + COPY_GROUP; slot < stop; slot++) {
            size_t from = (uint32_t)order[slot];
            uint32_t index = before.bodies[from].index, status = before.bodies[from].status,
                     flags = before.steering_states[from].flags;
#define COPY_SORTED(type, name) now.name[slot] = before.name[from];
            SORTED_AGENT_ARRAYS(COPY_SORTED)
            links[index] = (uint32_t)slot;
            if (flags & STEERING_WAIT_STEPS) {
                now.steering_states[slot].flags = flags - 1;
                continue;
            }
            *due++ = (int32_t)slot;
            any_status |= status;
            every_status &= status;
        }
    }
    slots->begin = (int32_t)slot;
    chunk->is_uniform = !((any_status ^ every_status) & STATUS_BATCH_KEY) && !orders_share_status_slots(crowd);
    return (int32_t)(due - chunk->slots);
}

// The fast case of run_mixed_batches, for agents that all have one batch key.
static bool run_uniform_batches(sweep_chunk *chunk, const int32_t *slots, int32_t count, bool (*run)(simd_batch *))
{
    simd_batch *batch = &chunk->batch;
    const sorted_arrays now = batch->crowd->agents.now;
    batch_set_key(batch, &now.bodies[slots[0]]);
    bool found = false;
    for (int32_t first = 0; first < count; first += BATCH_SIZE) {
        int32_t size = batch->count = min_int(count - first, BATCH_SIZE);
        for (int32_t i = 0; i < size; i++) {
            batch->bodies[i] = (char *)&now.bodies[slots[first + i]];
            batch->states[i] = (char *)&now.steering_states[slots[first + i]];
            batch->lists[i] = chunk->lists + chunk->list_starts[first + i];
        }
        memcpy(batch->list_lengths, chunk->list_lengths + first, sizeof batch->list_lengths);
        memcpy(batch->mixed, chunk->mixed + first, sizeof batch->mixed);
        found |= run(batch);
    }
    return found;
}

// A number that is equal for the agents that can share a batch.
FORCE_INLINE uint64_t batch_key(const crowd *crowd, const body *body)
{
    return crowd->archetypes.shapes[body_archetype(body)].batch_key ^
           (body->status & STATUS_BATCH_KEY & ~(uint32_t)STATUS_ARCHETYPE);
}

// Fills the batch with the first `size` of a chunk's `members`, and calls `run` on it.
static bool run_members(sweep_chunk *chunk, const int32_t *slots, const int32_t *members, int32_t size,
                        bool (*run)(simd_batch *))
{
    simd_batch *batch = &chunk->batch;
    const sorted_arrays now = batch->crowd->agents.now;
    uint32_t status = now.bodies[slots[members[0]]].status, differences = 0;
    for (int32_t i = 0; i < size; i++) {
        int32_t member = members[i], slot = slots[member];
        differences |= now.bodies[slot].status ^ status;
        batch->bodies[i] = (char *)&now.bodies[slot];
        batch->states[i] = (char *)&now.steering_states[slot];
        batch->lists[i] = chunk->lists + chunk->list_starts[member];
        batch->list_lengths[i] = chunk->list_lengths[member];
        batch->mixed[i] = chunk->mixed[member];
    }
    batch_set_key(batch, &now.bodies[slots[members[0]]]);
    batch->is_one_archetype = !(differences & STATUS_ARCHETYPE);
    batch->count = size;
    return run(batch);
}

// Groups agents into batches by their key, and calls `run` on each. Returns whether any call returned true.
static bool run_mixed_batches(sweep_chunk *chunk, const int32_t *slots, int32_t count, bool (*run)(simd_batch *))
{
    const crowd *crowd = chunk->batch.crowd;
    int32_t *unbatched = chunk->unbatched, members[CHUNK_DUE_AGENTS];
    uint64_t keys[CHUNK_DUE_AGENTS];
    for (int32_t i = 0; i < count; i++) {
        unbatched[i] = i;
        keys[i] = batch_key(crowd, &crowd->agents.now.bodies[slots[i]]);
    }
    for (int32_t i = 0; orders_share_status_slots(crowd) && i < count; i++)
        keys[i] ^= (uint64_t)(agent_goal_slot(&crowd->targets, &crowd->agents.now.bodies[slots[i]]) + 1) << 32;
    bool found = false;
    for (int32_t left; count > 0; count = left) {
        uint64_t key = keys[unbatched[0]];
        int32_t size = left = 0;
        // Sleepers and the awake alternate at random, so this splits them without a branch.
        for (int32_t i = 0; i < count; i++) {
            int32_t member = members[size] = unbatched[left] = unbatched[i];
            size += keys[member] == key;
            left += keys[member] != key;
        }
        for (int32_t first = 0; first < size; first += BATCH_SIZE)
            found |= run_members(chunk, slots, members + first, min_int(size - first, BATCH_SIZE), run);
    }
    return found;
}

// Lists the neighbours of a chunk's due agents, and calls `run` on them in batches. Returns whether any call returned
// true. Neighbours are read from `batch.others`, which may be `before` or `now`.
static bool run_chunk(sweep_chunk *chunk, int32_t count, bool (*run)(simd_batch *))
{
    const agents *agents = &chunk->batch.crowd->agents;
    neighbour_lists lists = {chunk->lists,       CHUNK_LIST_ENTRIES,  0,
                             chunk->list_starts, chunk->list_lengths, chunk->mixed};
    bool found = false;
    for (int32_t first = 0, listed; first < count; first += listed) {
        listed = list_neighbours(&chunk->search, chunk->slots + first, count - first, &lists);
        if (chunk->batch.others == agents->now.bodies)
            for (int32_t i = 0; i < lists.used; i++)
                chunk->lists[i] = (int32_t)agents->ids.links[agents->before.bodies[chunk->lists[i]].index];
        // A lane reads past the end of its list while other lanes have neighbours left, so it must find valid slots
        // there.
        memset(chunk->lists + lists.used, 0, MAX_NEIGHBOURS * sizeof *chunk->lists);
        found |=
            (chunk->is_uniform ? run_uniform_batches : run_mixed_batches)(chunk, chunk->slots + first, listed, run);
    }
    return found;
}

static NO_INLINE bool update(simd_batch *batch) { return update_batch(batch); }

static move_result sweep(crowd *crowd, const crowd_step *step, slot_range slots)
{
    sweep_chunk chunk = {0};
    chunk_init(&chunk, crowd, step, crowd->agents.before.bodies);
    move_result report = {0};
    while (slots.begin < slots.end) {
        int32_t first = slots.begin;
        int32_t due = gather_due_agents(&chunk, crowd, &slots);
        chunk.batch.to_prefetch = (slot_range){max_int(slots.begin, chunk.batch.to_prefetch.begin),
                                               min_int(slots.begin + CHUNK_SLOTS, slots.end - LANES)};
        report.has_events |= run_chunk(&chunk, due, update);
        report = merge_move_results(report, move_by_velocity(crowd, step, (slot_range){first, slots.begin}));
    }
    return report;
}

// Stores the shift by which one further contact pass moves each agent of a batch. It never has an event to report.
static NO_INLINE bool find_corrections(simd_batch *batch)
{
    const crowd *crowd = batch->crowd;
    batch_pad_last_vector(batch);
    FOR_EACH_VECTOR(batch) {
        load_agents(batch, agents);
        agents->max_speed = trait_value(batch, agents, TRAIT_MAX_SPEED);
        contacts contacts = no_contacts();
        if (!batch->def->immovable) {
            neighbourhood neighbourhood = begin_neighbourhood(batch, agents, w_zero());
            for (int32_t n = 0; n < neighbourhood.longest; n++) {
                neighbour other = load_neighbour(batch, agents, &neighbourhood, n, true);
                add_contact(&contacts, &other, true);
            }
        }
        resolve_contacts(batch, agents, &contacts);
        // The further passes together add at most a third of the contact speed limit, or a pile would burst:
        // |shift| <= limit * timestep / (3 * iterations)
        float share = batch->settings->timestep / (float)(3 * batch->settings->body_blocking.iterations);
        wide2 contact_shift = w2_clamp_length(agents->contact_shift, w_scale(contact_speed_limit(agents), share));
        float x[LANES], z[LANES];
        w_store(x, contact_shift.x);
        w_store(z, contact_shift.z);
        for (int lane = 0; lane < LANES; lane++)
            crowd->contact_corrections[lane_body(batch, agents, lane) - crowd->agents.now.bodies] =
                (vec2){x[lane], z[lane]};
    }
    return false;
}

static void separate(crowd *crowd, const crowd_step *step, slot_range slots)
{
    sweep_chunk chunk = {0};
    chunk_init(&chunk, crowd, step, crowd->agents.now.bodies);
    for (int32_t first = slots.begin; first < slots.end; first += CHUNK_DUE_AGENTS) {
        int32_t count = min_int(slots.end - first, CHUNK_DUE_AGENTS);
        for (int32_t i = 0; i < count; i++) chunk.slots[i] = first + i;
        run_chunk(&chunk, count, find_corrections);
    }
}

extern const sweep_kernels KERNELS_NAME;
const sweep_kernels KERNELS_NAME = {sweep, separate};
