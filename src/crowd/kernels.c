// The sweep over the agents, compiled once for each instruction set. It takes a batch of slots at a time, while they
// are in the cache: copies them into sorted order, lists the neighbours of those that are due, updates these in
// squads, and moves them all.
#include "crowd/kernels.h"

#include "crowd/kernel/search.h"
#include "crowd/kernel/update.h"
#include "crowd/motion.h"

enum { BATCH_SLOTS = 1024, BATCH_MEMBERS = 384, BATCH_LIST_ROOM = 3072 };

// An agent that is due.
typedef struct member {
    int32_t slot;
    uint32_t squad_bits;
    uint16_t list_start, list_length;
    int32_t mixed;
} member;

typedef struct batch {
    search search;
    int32_t member_count, listed, longest;
    member members[BATCH_MEMBERS];
    int32_t lists[BATCH_LIST_ROOM + LIST_ROOM + MAX_NEIGHBOURS];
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

// Lists neighbours for the slots from `first`, until the batch is full. With `copying`, first brings each into `now`,
// and passes over those that are not due. Returns the slot that it stopped at.
FORCE_INLINE int32_t fill_batch(batch *batch, crowd *crowd, int32_t first, int32_t end, bool copying)
{
    const sorted_arrays before = crowd->agents.before, now = crowd->agents.now;
    const grid grid = {.x = crowd->grid.x, .z = crowd->grid.z, .order = crowd->grid.order};
    uint32_t *links = crowd->agents.ids.links;
    int32_t count = 0, listed = 0, longest = 0, slot = first;
    for (end = min_int(end, first + BATCH_SLOTS); slot < end && count < BATCH_MEMBERS && listed < BATCH_LIST_ROOM;
         slot++) {
        if (copying) {
#define COPY_SORTED(type, name) now.name[slot] = before.name[grid.order[slot]];
            SORTED_AGENT_ARRAYS(COPY_SORTED)
            links[now.bodies[slot].index] = (uint32_t)slot;
            if (now.minds[slot].flags & MIND_WAIT) {
                now.minds[slot].flags--;
                continue;
            }
        }
        bool mixed;
        int32_t length = list_neighbours(&batch->search, &grid, slot, batch->lists + listed, &mixed);
        batch->members[count++] =
            (member){slot, now.bodies[slot].status & STATUS_SQUAD, (uint16_t)listed, (uint16_t)length, mixed};
        listed += length;
        longest = max_int(longest, length);
    }
    // A lane reads on past the end of its list, and must find real slots there.
    memset(batch->lists + listed, 0, (size_t)longest * sizeof *batch->lists);
    batch->member_count = count;
    batch->listed = listed;
    return slot;
}

// Hands the members to `run` in squads, and returns whether it ever returned true.
FORCE_INLINE bool run_squads(batch *batch, const sorted_arrays *now, bool (*run)(squad *))
{
    squad *squad = &batch->squad;
    bool found = false;
    for (int32_t waiting = batch->member_count, left; waiting > 0; waiting = left) {
        uint32_t squad_bits = batch->members[0].squad_bits;
        squad_brief(squad, squad_bits);
        int32_t count = left = 0;
        for (const member *member = batch->members; member < batch->members + waiting; member++) {
            if (member->squad_bits != squad_bits) {
                batch->members[left++] = *member;
                continue;
            }
            squad->bodies[count] = (char *)&now->bodies[member->slot];
            squad->minds[count] = (char *)&now->minds[member->slot];
            squad->lists[count] = batch->lists + member->list_start;
            squad->list_lengths[count] = member->list_length;
            squad->mixed[count] = member->mixed;
            if (++count < SQUAD_SIZE) continue;
            squad->count = count;
            found |= run(squad);
            count = 0;
        }
        squad->count = count;
        if (count) found |= run(squad);
    }
    return found;
}

static NO_INLINE bool update(squad *squad) { return update_squad(squad); }

static bool sweep(crowd *crowd, const crowd_step *step, slot_range slots)
{
    batch batch;
    batch_start(&batch, crowd, step, crowd->agents.before.bodies);
    bool arrivals = false;
    for (int32_t first = slots.begin, end; first < slots.end; first = end) {
        end = fill_batch(&batch, crowd, first, slots.end, true);
        arrivals |= run_squads(&batch, &crowd->agents.now, update);
        move_bodies(crowd, step, (slot_range){first, end}, NULL);
    }
    return arrivals;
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
        wide2 shift = w2_limit(agents->shift, w_scale(contact_speed_limit(agents), share));
        float x[LANES], z[LANES];
        w_store(x, shift.x);
        w_store(z, shift.z);
        for (int lane = 0; lane < LANES; lane++)
            crowd->corrections[lane_body(squad, agents, lane) - crowd->agents.now.bodies] = (vec2){x[lane], z[lane]};
    }
    return false;
}

static void separate(crowd *crowd, const crowd_step *step, slot_range slots)
{
    const agents *agents = &crowd->agents;
    batch batch;
    batch_start(&batch, crowd, step, agents->now.bodies);
    for (int32_t first = slots.begin; first < slots.end;) {
        first = fill_batch(&batch, crowd, first, slots.end, false);
        for (int32_t i = 0; i < batch.listed; i++)
            batch.lists[i] = (int32_t)agents->ids.links[agents->before.bodies[batch.lists[i]].index];
        run_squads(&batch, &agents->now, find_corrections);
    }
}

extern const kernels KERNELS_NAME;
const kernels KERNELS_NAME = {sweep, separate};
