// Creating, hashing and destroying a world.
#include "world/world.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/platform/cpu.h"
#include "crowd/steering/kernels.h"
#include "world/commands/capacity.h"
#include "world/settings.h"

#define OWNER throng_world_def
static const throng_param world_rows[] = {
    OPAQUE_ROW(size),
    CAPACITY_ROW,
    UINT64_ROW(seed, 1, "Decides every random draw."),
    INT_ROW(threads, "", THRONG_THREADS_AUTO, THRONG_THREADS_AUTO, MAX_THREADS,
            "How many threads share a step, or -1 for one for each processor. Results do not depend on it."),
    ENUM_ROW(simd, THRONG_SIMD_AUTO, thg_simd_names,
             "The instruction set of the kernels. Results do not depend on it."),
    FLOAT_ROW(units_per_metre, "", 1, 0.001, 100000, "The game's lengths in a metre, such as 100 for centimetres."),
    ENUM_ROW(plane, THRONG_PLANE_XZ, thg_plane_names, "The plane that agents move in."),
    OPAQUE_ROW(allocator),
    OPAQUE_ROW(tasks),
    OPAQUE_ROW(log),
};
const throng_param_table thg_world_def_table = DEF_TABLE("world_def", world_rows, log, NULL);
#undef OWNER

// Sets up a zeroed world from a valid def. After a failure the world can still be destroyed.
static throng_status init_world(throng_world *world, const throng_world_def *def, throng_error *error)
{
    world->log = def->log;
    world->units = thg_units_from_public((throng_units){def->units_per_metre, def->plane});
    world->simd = def->simd == THRONG_SIMD_AUTO ? thg_cpu_widest_simd() : def->simd;
    world->kernels = thg_sweep_kernels_for(world->simd);
    if (!world->kernels)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED, "simd is %s, which this processor cannot run; its widest is %s",
                    thg_simd_names[world->simd], thg_simd_names[thg_cpu_widest_simd()]);
    thg_params_init(&thg_settings_table, &world->settings, sizeof world->settings);
    thg_crowd_init(&world->crowd, def->seed);
    world->recent_changes = EMPTY_BOUNDS;
    thg_events_publish(&world->events, world->units);
    TRY(thg_scheduler_init(&world->scheduler, &world->heap, &def->tasks, def->threads, error));
    return thg_world_reserve(world, def->capacity, error);
}

throng_status thg_world_create(const throng_world_def *def, configure_monitor_fn *configure_monitor,
                               throng_world **world, throng_error *error)
{
    throng_world_def full;
    TRY(thg_params_import(&thg_world_def_table, def, &full, error));
    heap heap;
    TRY(thg_heap_init(&heap, &full.allocator, error));
    throng_world *created = thg_heap_allocate(&heap, 1, sizeof *created);
    if (!created) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a world");
    created->heap = heap;
    created->configure_monitor = configure_monitor;
    throng_status status = init_world(created, &full, error);
    if (status == THRONG_OK)
        *world = created;
    else
        thg_world_destroy(created);
    return status;
}

void thg_world_destroy(throng_world *world)
{
    thg_navigator_destroy(world->navigator);
    thg_colliders_destroy(&world->colliders, &world->heap);
    thg_modifiers_destroy(&world->modifiers, &world->heap);
    thg_crowd_destroy(&world->crowd, &world->heap);
    thg_gameplay_destroy(&world->gameplay, &world->heap);
    thg_heap_free(&world->heap, world->drawn_positions.items);
    thg_heap_free(&world->heap, world->rebake_queue.items);
    thg_heap_free(&world->heap, world->converted_array.items);
    thg_heap_free(&world->heap, world->goal_requests.items);
    thg_events_destroy(&world->events, &world->heap);
    thg_scheduler_destroy(&world->scheduler, &world->heap);
    heap heap = world->heap;
    thg_heap_free(&heap, world);
}

uint64_t thg_world_hash(const throng_world *world)
{
    uint64_t hash = thg_settings_hash(hash_add(0, world->step_count), &world->settings);
    hash = thg_modifiers_hash(thg_colliders_hash(hash, &world->colliders), &world->modifiers);
    hash = hash_bytes(hash, world->rebake_queue.items, (size_t)world->rebake_queue.count * sizeof(bounds));
    if (world->navigator) hash = thg_navigator_hash(hash, world->navigator);
    return thg_gameplay_hash(thg_crowd_hash(hash, &world->crowd), &world->gameplay);
}
