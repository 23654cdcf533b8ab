// The regions that edits have changed, which steps bake again within their budget.
#include "base/error.h"
#include "nav/navigator.h"
#include "world/world.h"

static bool queues_rebakes(const throng_world *world)
{
    return world->navigator && world->settings.navigation.auto_rebake && !world->play.surface_is_bare;
}

throng_status world_prepare_rebake(throng_world *world)
{
    if (!queues_rebakes(world) || LIST_RESERVE(&world->rebakes, &world->heap, 1)) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the queue of rebakes");
}

static double rebake_area(const throng_world *world)
{
    double side = world->navigator->surface->frame.cell_size;
    return world->settings.navigation.rebake_budget * side * side;
}

void world_queue_rebake(throng_world *world, bounds region, collider *changed)
{
    if (changed) changed->queued = queues_rebakes(world);
    if (!queues_rebakes(world)) return;
    region = bounds_at_every_height(region);
    // Each rebake has a cost beside its region's, so neighbours go together while they fit one step.
    for (int32_t i = 0; i < world->rebakes.count; i++) {
        bounds *waiting = &world->rebakes.items[i], both = bounds_join(*waiting, region);
        if (!bounds_cover(*waiting, region) && bounds_area(both) > rebake_area(world)) continue;
        *waiting = both;
        return;
    }
    world->rebakes.items[world->rebakes.count++] = region;
}

// Halves the first region until it fits the budget. The other halves come next.
static bool split_first(throng_world *world)
{
    for (bounds first; bounds_area(first = world->rebakes.items[0]) > rebake_area(world);) {
        if (!LIST_RESERVE(&world->rebakes, &world->heap, 1)) return false;
        bounds *halves = world->rebakes.items;
        memmove(halves + 1, halves, (size_t)world->rebakes.count++ * sizeof *halves);
        if (first.max.x - first.min.x > first.max.z - first.min.z)
            halves[0].max.x = halves[1].min.x = bounds_centre(first).x;
        else
            halves[0].max.z = halves[1].min.z = bounds_centre(first).z;
    }
    return true;
}

bool world_run_rebakes(throng_world *world)
{
    if (!world->rebakes.count || !world->navigator) return true;
    throng_status status = split_first(world)
                               ? THRONG_OK
                               : FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the queue of rebakes");
    bounds *queue = world->rebakes.items, first = queue[0];
    memmove(queue, queue + 1, (size_t)--world->rebakes.count * sizeof *queue);
    if (status == THRONG_OK) status = world_rebake(world, first);
    if (status == THRONG_OK) return true;
    // Only memory can come right by itself.
    if (status == THRONG_ERROR_MEMORY) queue[world->rebakes.count++] = first;
    world->play.starved = status == THRONG_ERROR_MEMORY;
    throng_error cause = world->error;
    error_write(&world->error, THRONG_PARTIAL, "the step ran without baking an edit: %s", cause.message);
    return false;
}
