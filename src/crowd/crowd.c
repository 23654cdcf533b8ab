#include "crowd/crowd.h"

#include "base/hash.h"

void crowd_init(crowd *crowd, uint64_t seed)
{
    for (uint32_t purpose = 0; purpose < DRAW_COUNT; purpose++)
        crowd->salts[purpose] = (uint32_t)random_bits(seed, 0, 0, purpose);
}

bool crowd_reserve(crowd *crowd, heap *heap, int32_t capacity)
{
    if (capacity <= crowd->agents.capacity) return true;
    if (!strays_reserve(&crowd->strays, heap, capacity)) return false;
    bool reserved = grid_reserve(&crowd->grid, heap, capacity) && agents_reserve(&crowd->agents, heap, capacity);
    crowd_forget_sort(crowd);
    return reserved;
}

void crowd_forget_sort(crowd *crowd)
{
    crowd->grid.count = crowd->grid.class_count = 0;
    strays_clear(&crowd->strays);
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        strays_add(&crowd->strays, slot, &crowd->agents.now.bodies[slot]);
}

void crowd_destroy(crowd *crowd, heap *heap)
{
    agents_destroy(&crowd->agents, heap);
    archetypes_destroy(&crowd->archetypes, heap);
    targets_destroy(&crowd->targets, heap);
    grid_destroy(&crowd->grid, heap);
    strays_destroy(&crowd->strays, heap);
    heap_free(heap, crowd->corrections);
    heap_free(heap, crowd->open_spots);
}

uint64_t crowd_hash(uint64_t hash, const crowd *crowd)
{
    hash = hash_bytes(hash_add(hash, crowd->muted_behaviours), crowd->salts, sizeof crowd->salts);
    hash = hash_bytes(hash, crowd->interests, (size_t)crowd->interest_count * sizeof(place));
    hash = archetypes_hash(hash, &crowd->archetypes);
    return agents_hash(targets_hash(hash, &crowd->targets), &crowd->agents);
}

uint32_t enabled_behaviours(const throng_behaviour_profile *profile)
{
#define RUNS(name, bit) ((uint32_t)(profile->name.enabled && profile->name.weight > 0) << (bit))
    return RUNS(approach, BEHAVIOUR_APPROACH) | RUNS(personal_space, BEHAVIOUR_PERSONAL_SPACE) |
           RUNS(idle, BEHAVIOUR_IDLE) | RUNS(retreat, BEHAVIOUR_RETREAT) | RUNS(group_pull, BEHAVIOUR_GROUP_PULL) |
           RUNS(catch_up, BEHAVIOUR_CATCH_UP) | RUNS(orbit, BEHAVIOUR_ORBIT);
}

const flow *crowd_flow(const crowd_step *step, int32_t goal_slot, const throng_archetype_def *def)
{
    return step->navigator && step->settings->navigation.enabled && !def->behaviour.ignore_routes
               ? navigator_flow(step->navigator, goal_slot, (traveller){def->radius, def->layer})
               : NULL;
}

void crowd_sort(crowd *crowd, const crowd_step *step)
{
    agents *agents = &crowd->agents;
    grid_plan(&crowd->grid, &crowd->archetypes, step->settings);
    grid_sort(&crowd->grid, agents, crowd->archetypes.shapes, step->scheduler);
    grid_index_rows(&crowd->grid);
    strays_clear(&crowd->strays);
    sorted_arrays unsorted = agents->now;
    agents->now = agents->before;
    agents->before = unsorted;
}

slot_range slots_due(int32_t count, float interval, const crowd_step *step)
{
    int32_t parts = max_int((int32_t)(interval / step->settings->timestep + 0.5f), 1);
    int32_t part = (int32_t)(step->number % (uint64_t)parts);
    return (slot_range){split_point(count, parts, part), split_point(count, parts, part + 1)};
}

typedef struct slot_job {
    crowd *crowd;
    const crowd_step *step;
    slot_range slots;
    int32_t parts;
    void (*visit)(crowd *crowd, const crowd_step *step, slot_range part);
} slot_job;

static void visit_part(int32_t part, void *context)
{
    const slot_job *job = context;
    int32_t first = job->slots.begin, count = job->slots.end - first;
    job->visit(
        job->crowd, job->step,
        (slot_range){first + split_point(count, job->parts, part), first + split_point(count, job->parts, part + 1)});
}

void crowd_for_slots(crowd *crowd, const crowd_step *step, slot_range slots, int32_t grain,
                     void (*visit)(struct crowd *crowd, const crowd_step *step, slot_range part))
{
    if (slots.begin == slots.end) return;
    slot_job job = {crowd, step, slots, scheduler_split(step->scheduler, slots.end - slots.begin, grain, INT32_MAX),
                    visit};
    scheduler_run(step->scheduler, visit_part, job.parts, &job);
}
