// The crowd's memory and hash, the sort, and the helpers that share a pass between steps and threads.
#include "crowd/crowd.h"

#include "base/hash.h"
#include "crowd/orders/orders.h"

void thg_crowd_init(crowd *crowd, uint64_t seed)
{
    for (uint32_t purpose = 0; purpose < RANDOM_PURPOSE_COUNT; purpose++)
        crowd->salts[purpose] = (uint32_t)random_bits(seed, 0, 0, purpose);
}

bool thg_crowd_reserve(crowd *crowd, heap *heap, int32_t capacity)
{
    if (capacity <= crowd->agents.capacity) return true;
    if (!thg_unsorted_agents_reserve(&crowd->unsorted, heap, capacity)) return false;
    bool reserved =
        thg_grid_reserve(&crowd->grid, heap, capacity) && thg_agents_reserve(&crowd->agents, heap, capacity);
    thg_crowd_invalidate_grid(crowd);
    return reserved;
}

void thg_crowd_invalidate_grid(crowd *crowd)
{
    crowd->grid.count = crowd->grid.class_count = 0;
    thg_unsorted_agents_clear(&crowd->unsorted);
    for (int32_t slot = 0; slot < crowd->agents.count; slot++)
        thg_unsorted_agents_add(&crowd->unsorted, slot, &crowd->agents.now.bodies[slot]);
}

void thg_crowd_destroy(crowd *crowd, heap *heap)
{
    thg_agents_destroy(&crowd->agents, heap);
    thg_archetypes_destroy(&crowd->archetypes, heap);
    thg_targets_destroy(&crowd->targets, heap);
    thg_orders_destroy(&crowd->orders, heap);
    thg_piles_destroy(&crowd->piles, heap);
    thg_grid_destroy(&crowd->grid, heap);
    thg_unsorted_agents_destroy(&crowd->unsorted, heap);
    thg_heap_free(heap, crowd->contact_corrections);
    thg_heap_free(heap, crowd->clearances);
    thg_heap_free(heap, crowd->leashes.items);
}

uint64_t thg_crowd_hash(uint64_t hash, const crowd *crowd)
{
    hash = hash_bytes(hash_add(hash, crowd->muted_behaviours), crowd->salts, sizeof crowd->salts);
    hash = hash_bytes(hash, crowd->points_of_interest, (size_t)crowd->point_of_interest_count * sizeof(world_pos));
    if (crowd->leashes.count)
        hash = hash_bytes(hash, crowd->leashes.items, (size_t)crowd->leashes.count * sizeof(leash));
    hash = thg_piles_hash(hash, &crowd->piles);
    hash = thg_orders_hash(thg_archetypes_hash(hash, &crowd->archetypes), crowd);
    return thg_agents_hash(thg_targets_hash(hash, &crowd->targets), &crowd->agents);
}

const flow_field *thg_crowd_flow_field(const crowd_step *step, int32_t goal_slot, const throng_archetype_def *def)
{
    return step->navigator && step->settings->navigation.enabled && !def->behaviour.ignore_routes
               ? thg_navigator_field(step->navigator, goal_slot, (body_class){def->radius, def->layer, def->height})
               : NULL;
}

body_route thg_route_of_body(const crowd *crowd, const crowd_step *step, const body *body, world_pos at)
{
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    int32_t goal_slot = agent_goal_slot(&crowd->targets, body);
    const flow_field *flow = goal_slot < 0 ? NULL : thg_crowd_flow_field(step, goal_slot, def);
    body_route route = {.zone = ZONE_NO_FIELD};
    if (flow)
        thg_field_guide_bodies(flow,
                               (body_span){.count = 1, .x = &at.x, .z = &at.z, .y = &at.y, .radius = &def->radius},
                               (guidance_span){.direction_x = &route.direction.x,
                                               .direction_z = &route.direction.z,
                                               .distance = &route.distance,
                                               .zone = &route.zone});
    return route;
}

float thg_max_speed_of(const crowd *crowd, int32_t slot)
{
    float own = thg_random_trait(crowd_def_at(crowd, slot)->movement.max_speed, crowd->salts[TRAIT_MAX_SPEED],
                                 crowd->agents.now.bodies[slot].index);
    return min_float(own * crowd->agents.now.steering_states[slot].speed_multiplier, SPEED_LIMIT);
}

void thg_crowd_sort(crowd *crowd, const crowd_step *step)
{
    agents *agents = &crowd->agents;
    thg_grid_plan(&crowd->grid, &crowd->archetypes, step->settings);
    thg_grid_sort(&crowd->grid, agents, crowd->archetypes.shapes, step->scheduler);
    thg_grid_index_rows(&crowd->grid);
    thg_unsorted_agents_clear(&crowd->unsorted);
    sorted_arrays unsorted = agents->now;
    agents->now = agents->before;
    agents->before = unsorted;
}

slot_range thg_slots_due(int32_t count, float interval, const crowd_step *step)
{
    int32_t parts = max_int((int32_t)(interval / step->settings->timestep + 0.5f), 1);
    int32_t part = (int32_t)(step->number % (uint64_t)parts);
    return (slot_range){split_point(count, parts, part), split_point(count, parts, part + 1)};
}

typedef struct parallel_job {
    crowd *crowd;
    const crowd_step *step;
    slot_range slots;
    int32_t parts;
    void (*visit)(crowd *crowd, const crowd_step *step, slot_range part);
} parallel_job;

static void visit_part(int32_t part, void *context)
{
    const parallel_job *job = context;
    int32_t first = job->slots.begin, count = job->slots.end - first;
    job->visit(
        job->crowd, job->step,
        (slot_range){first + split_point(count, job->parts, part), first + split_point(count, job->parts, part + 1)});
}

void thg_crowd_parallel_for(crowd *crowd, const crowd_step *step, slot_range slots, int32_t grain,
                            void (*visit)(struct crowd *crowd, const crowd_step *step, slot_range part))
{
    if (slots.begin == slots.end) return;
    parallel_job job = {crowd, step, slots,
                        thg_scheduler_task_count(step->scheduler, slots.end - slots.begin, grain, INT32_MAX), visit};
    thg_scheduler_run(step->scheduler, visit_part, job.parts, &job);
}
