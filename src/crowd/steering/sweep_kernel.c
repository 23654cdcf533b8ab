// The sweep over the agents, compiled once for each instruction set. It takes a batch of slots at a time, while they
// are in the cache: copies them into sorted order, lists the neighbours of those that are due, updates these in
// squads, and moves them all.
#include "crowd/steering/kernels.h"

#include "crowd/grid/neighbour_search.h"
#include "crowd/movement/integrate.h"
#include "crowd/steering/update.h"

enum { BATCH_SLOTS = 1024, BATCH_MEMBERS = 256, BATCH_LIST_ROOM = 2560, ENROLLED_AT_ONCE = 8, PREFETCH_DISTANCE = 48 };

// The members are the agents that are due.
typedef struct batch {
    search search;
    bool is_alike; // whether the members are known to agree on STATUS_SQUAD
    int32_t slots[BATCH_MEMBERS];
    int32_t waiting[BATCH_MEMBERS]; // members that are in no squad yet
    int32_t list_starts[BATCH_MEMBERS], list_lengths[BATCH_MEMBERS], mixed[BATCH_MEMBERS];
    int32_t lists[BATCH_LIST_ROOM + LIST_ROOM];
    squad squad;
} batch;
_Static_assert(sizeof(batch) < 52 * 1024, "a task has 64 KiB of stack");

static void batch_start(batch *batch, crowd *crowd, const crowd_step *step, const body *others)
{
    search_start(&batch->search, &crowd->grid);
    squad *squad = &batch->squad;
    squad->crowd = crowd;
    squad->step = step;
    squad->settings = step->settings;
    squad->others = others;
    squad->homes = crowd->agents.homes;
}

// Asks for the slots of a range that warm_next has not got to.
static void warm_rest(const crowd *crowd, slot_range cold)
{
    const agents *agents = &crowd->agents;
    for (int32_t slot = cold.begin; slot < cold.end; slot += 2) {
#define PREFETCH_SORTED(type, name) \
    PREFETCH(&agents->before.name[crowd->grid.order[slot]]), PREFETCH(&agents->now.name[slot]);
        SORTED_AGENT_ARRAYS(PREFETCH_SORTED)
    }
}

// Brings slots into `now` until the batch is full. Returns how many are due, and moves `slots->begin` past them all.
static NO_INLINE int32_t enrol(batch *batch, crowd *crowd, slot_range *slots)
{
    const sorted_arrays before = crowd->agents.before, now = crowd->agents.now;
    const int32_t *order = crowd->grid.order;
    uint32_t *links = crowd->agents.ids.links, any_status = 0, every_status = UINT32_MAX;
    int32_t *due = batch->slots, *warmed = &batch->squad.cold.begin;
    size_t slot = (size_t)slots->begin, end = (size_t)min_int(slots->end, slots->begin + BATCH_SLOTS);
    while (slot < end && due <= batch->slots + BATCH_MEMBERS - ENROLLED_AT_ONCE) {
        int32_t ahead = min_int((int32_t)slot + ENROLLED_AT_ONCE + PREFETCH_DISTANCE, slots->end);
        warm_rest(crowd, (slot_range){max_int(*warmed, (int32_t)slot), ahead});
        *warmed = max_int(*warmed, ahead);
        for (size_t stop = end - slot < ENROLLED_AT_ONCE ? end : slot + ENROLLED_AT_ONCE; slot < stop; slot++) {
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
    batch->is_alike = !((any_status ^ every_status) & STATUS_BATCH_KEY);
    return (int32_t)(due - batch->slots);
}

// As run_squads, of members that can all share lanes.
static bool run_alike(batch *batch, const int32_t *slots, int32_t count, bool (*run)(squad *))
{
    squad *squad = &batch->squad;
    const sorted_arrays now = squad->crowd->agents.now;
    squad_brief(squad, now.bodies[slots[0]].status);
    bool found = false;
    for (int32_t first = 0; first < count; first += SQUAD_SIZE) {
        int32_t size = squad->count = min_int(count - first, SQUAD_SIZE);
        for (int32_t i = 0; i < size; i++) {
            squad->bodies[i] = (char *)&now.bodies[slots[first + i]];
            squad->minds[i] = (char *)&now.steering_states[slots[first + i]];
            squad->lists[i] = batch->lists + batch->list_starts[first + i];
        }
        memcpy(squad->list_lengths, batch->list_lengths + first, sizeof squad->list_lengths);
        memcpy(squad->mixed, batch->mixed + first, sizeof squad->mixed);
        found |= run(squad);
    }
    return found;
}

// Hands members to `run` in squads, and returns whether it ever returned true.
static bool run_squads(batch *batch, const int32_t *slots, int32_t count, bool (*run)(squad *))
{
    squad *squad = &batch->squad;
    const sorted_arrays now = squad->crowd->agents.now;
    int32_t *waiting = batch->waiting;
    for (int32_t i = 0; i < count; i++) waiting[i] = i;
    bool found = false;
    for (int32_t left; count > 0; count = left) {
        uint32_t squad_bits = now.bodies[slots[waiting[0]]].status & STATUS_BATCH_KEY;
        squad_brief(squad, squad_bits);
        int32_t size = left = 0;
        for (int32_t i = 0; i < count; i++) {
            int32_t member = waiting[i], slot = slots[member];
            if ((now.bodies[slot].status & STATUS_BATCH_KEY) != squad_bits) {
                waiting[left++] = member;
                continue;
            }
            squad->bodies[size] = (char *)&now.bodies[slot];
            squad->minds[size] = (char *)&now.steering_states[slot];
            squad->lists[size] = batch->lists + batch->list_starts[member];
            squad->list_lengths[size] = batch->list_lengths[member];
            squad->mixed[size] = batch->mixed[member];
            if (++size < SQUAD_SIZE) continue;
            squad->count = size;
            found |= run(squad);
            size = 0;
        }
        squad->count = size;
        if (size) found |= run(squad);
    }
    return found;
}

// Lists the members' neighbours, and runs them in squads. `squad.others` may be `before` or `now`.
static bool run_batch(batch *batch, int32_t count, bool (*run)(squad *))
{
    const agents *agents = &batch->squad.crowd->agents;
    neighbour_lists lists = {batch->lists, BATCH_LIST_ROOM, 0, batch->list_starts, batch->list_lengths, batch->mixed};
    bool found = false;
    for (int32_t first = 0, listed; first < count; first += listed) {
        listed = list_neighbours(&batch->search, batch->slots + first, count - first, &lists);
        if (batch->squad.others == agents->now.bodies)
            for (int32_t i = 0; i < lists.used; i++)
                batch->lists[i] = (int32_t)agents->ids.links[agents->before.bodies[batch->lists[i]].index];
        // A lane reads on past the end of its list, and must find real slots there.
        memset(batch->lists + lists.used, 0, MAX_NEIGHBOURS * sizeof *batch->lists);
        found |= (batch->is_alike ? run_alike : run_squads)(batch, batch->slots + first, listed, run);
    }
    return found;
}

static NO_INLINE bool update(squad *squad) { return update_squad(squad); }

static move_result sweep(crowd *crowd, const crowd_step *step, slot_range slots)
{
    batch batch = {0};
    batch_start(&batch, crowd, step, crowd->agents.before.bodies);
    move_result report = {0};
    while (slots.begin < slots.end) {
        int32_t first = slots.begin;
        int32_t due = enrol(&batch, crowd, &slots);
        batch.squad.cold = (slot_range){max_int(slots.begin, batch.squad.cold.begin),
                                        min_int(slots.begin + BATCH_SLOTS, slots.end - LANES)};
        report.has_events |= run_batch(&batch, due, update);
        report = merge_move_results(report, move_by_velocity(crowd, step, (slot_range){first, slots.begin}));
    }
    return report;
}

static NO_INLINE bool find_corrections(squad *squad)
{
    const crowd *crowd = squad->crowd;
    squad_fill_last_vector(squad);
    FOR_EACH_VECTOR(squad) {
        load_agents(squad, agents);
        agents->max_speed = draw(squad, agents, squad->def->movement.max_speed, TRAIT_MAX_SPEED);
        contacts contacts = no_contacts();
        if (!squad->def->immovable) {
            outlook outlook = look_round(squad, agents, w_zero());
            for (int32_t n = 0; n < outlook.longest; n++) {
                sighting seen = look_at(squad, agents, &outlook, n, true);
                add_contact(&contacts, &seen, true);
            }
        }
        resolve_contacts(squad, agents, &contacts);
        // Together the further passes add at most a third to the speed of a bursting pile.
        float share = squad->settings->timestep / (float)(3 * squad->settings->body_blocking.iterations);
        wide2 shift = w2_clamp_length(agents->shift, w_scale(contact_speed_limit(agents), share));
        float x[LANES], z[LANES];
        w_store(x, shift.x);
        w_store(z, shift.z);
        for (int lane = 0; lane < LANES; lane++)
            crowd->contact_corrections[lane_body(squad, agents, lane) - crowd->agents.now.bodies] =
                (vec2){x[lane], z[lane]};
    }
    return false;
}

static void separate(crowd *crowd, const crowd_step *step, slot_range slots)
{
    batch batch = {0};
    batch_start(&batch, crowd, step, crowd->agents.now.bodies);
    for (int32_t first = slots.begin; first < slots.end; first += BATCH_MEMBERS) {
        int32_t count = min_int(slots.end - first, BATCH_MEMBERS);
        for (int32_t i = 0; i < count; i++) batch.slots[i] = first + i;
        run_batch(&batch, count, find_corrections);
    }
}

extern const sweep_kernels KERNELS_NAME;
const sweep_kernels KERNELS_NAME = {sweep, separate};
