// The queue of regions that edits have changed, which steps bake again within their budget.
#include "base/error.h"
#include "nav/navigator.h"
#include "world/world.h"
#include "world/world_navigation.h"

static bool queues_rebakes(const throng_world *world)
{
    return world->navigator && world->settings.navigation.auto_rebake && !world->gameplay.surface_is_bare;
}

throng_status thg_world_reserve_rebake(throng_world *world)
{
    if (!queues_rebakes(world) || LIST_RESERVE(&world->rebake_queue, &world->heap, 1)) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the queue of rebakes");
}

// The square metres that one step may bake.
static double rebake_budget_area(const throng_world *world)
{
    double side = world->navigator->surface->frame.cell_size;
    return world->settings.navigation.rebake_budget * side * side;
}

void thg_world_queue_rebake(throng_world *world, bounds region, collider *changed)
{
    if (changed) changed->rebake_queued = queues_rebakes(world);
    if (!queues_rebakes(world)) return;
    region = bounds_with_full_height(region);
    // Each rebake has a fixed cost beside that of its region, so nearby regions are merged while they fit one step.
    for (int32_t i = 0; i < world->rebake_queue.count; i++) {
        bounds *waiting = &world->rebake_queue.items[i], both = bounds_union(*waiting, region);
        if (!bounds_contain_xz(*waiting, region) && bounds_area_xz(both) > rebake_budget_area(world)) continue;
        *waiting = both;
        return;
    }
    world->rebake_queue.items[world->rebake_queue.count++] = region;
}

// Halves the first region until it fits the budget, and queues the other halves next. Returns false when out of memory.
static bool split_first_region(throng_world *world)
{
    for (bounds first; bounds_area_xz(first = world->rebake_queue.items[0]) > rebake_budget_area(world);) {
        if (!LIST_RESERVE(&world->rebake_queue, &world->heap, 1)) return false;
        bounds *halves = world->rebake_queue.items;
        memmove(halves + 1, halves, (size_t)world->rebake_queue.count++ * sizeof *halves);
        if (first.max.x - first.min.x > first.max.z - first.min.z)
            halves[0].max.x = halves[1].min.x = bounds_centre(first).x;
        else
            halves[0].max.z = halves[1].min.z = bounds_centre(first).z;
    }
    return true;
}

bool thg_world_run_rebakes(throng_world *world)
{
    if (!world->rebake_queue.count || !world->navigator) return true;
    throng_status status = split_first_region(world)
                               ? THRONG_OK
                               : FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the queue of rebakes");
    bounds *queue = world->rebake_queue.items, first = queue[0];
    memmove(queue, queue + 1, (size_t)--world->rebake_queue.count * sizeof *queue);
    if (status == THRONG_OK) status = thg_world_rebake(world, first);
    if (status == THRONG_OK) return true;
    // A rebake is tried again only if it ran out of memory, since no other failure can pass by itself.
    if (status == THRONG_ERROR_MEMORY) queue[world->rebake_queue.count++] = first;
    world->gameplay.out_of_memory = status == THRONG_ERROR_MEMORY;
    throng_error cause = world->error;
    thg_error_write(&world->error, THRONG_PARTIAL, "the step ran without baking an edit: %s", cause.message);
    return false;
}
