// Snapshots in memory.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "nav/navigator.h"
#include "persist/world_state.h"

struct throng_snapshot {
    throng_world *world;
    throng_snapshot *older, **link; // in the world's list; the second is what points at this one
    shared_state shared;
    uint8_t *flat;
    size_t size, room;
};

// It must be destroyed even after a failure.
static bool copy_shared_state(shared_state *copy, heap *heap, const shared_state *original)
{
    return thg_colliders_copy(&copy->colliders, heap, &original->colliders) &&
           thg_colliders_copy(&copy->crates, heap, &original->crates) &&
           thg_modifiers_copy(&copy->modifiers, heap, &original->modifiers) &&
           (!original->navigator || (copy->navigator = thg_navigator_copy(original->navigator)) != NULL);
}

static bool fill(throng_snapshot *snapshot, throng_world *world)
{
    archive counter = {ARCHIVE_WRITE, .heap = NULL};
    thg_archive_flat_state(&counter, world);
    // With some to spare, so that a crowd that grows slowly does not need more each time.
    size_t size = counter.bytes.position, room = size <= snapshot->room ? snapshot->room : size + size / 8;
    uint8_t *flat = room == snapshot->room ? snapshot->flat : thg_heap_allocate(&world->heap, room, 1);
    shared_state shared = {0}, own = shared_state_of(world);
    bool copied = flat && copy_shared_state(&shared, &world->heap, &own);
    thg_shared_state_destroy(copied ? &snapshot->shared : &shared, &world->heap);
    if (flat != snapshot->flat) thg_heap_free(&world->heap, copied ? snapshot->flat : flat);
    if (!copied) return false;
    *snapshot = (throng_snapshot){world, snapshot->older, snapshot->link, shared, flat, size, room};
    thg_archive_flat_state(&(archive){ARCHIVE_WRITE, .bytes = {.sink = flat, .size = size}}, world);
    return true;
}

static throng_status check_own(throng_world *world, const throng_snapshot *snapshot)
{
    return snapshot->world == world
               ? THRONG_OK
               : FAIL(&world->error, THRONG_ERROR_ARGUMENT,
                      "the snapshot is another world's; use throng_world_save and throng_world_load");
}

throng_status throng_world_snapshot(throng_world *world, throng_snapshot **snapshot)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, snapshot);
    if (*snapshot) TRY(check_own(world, *snapshot));
    throng_snapshot *filled = *snapshot ? *snapshot : thg_heap_allocate(&world->heap, 1, sizeof *filled);
    if (!filled || !fill(filled, world)) {
        if (!*snapshot) thg_heap_free(&world->heap, filled);
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for a snapshot");
    }
    NOTIFY_OBSERVERS(snapshot_taken, world, filled);
    if (*snapshot) return THRONG_OK;
    filled->older = world->snapshots;
    filled->link = &world->snapshots;
    if (filled->older) filled->older->link = &filled->older;
    *snapshot = world->snapshots = filled;
    return THRONG_OK;
}

// Does all that can fail. The stamps come last, since they are the one change that shows.
static bool prepare_restore(throng_world *world, const throng_snapshot *snapshot, shared_state *shared)
{
    int32_t capacity = world->crowd.agents.capacity;
    archive reserver = {ARCHIVE_RESERVE, {snapshot->flat, .size = snapshot->size}, .heap = &world->heap};
    thg_archive_flat_state(&reserver, world);
    bool prepared = !archive_failed(&reserver) && copy_shared_state(shared, &world->heap, &snapshot->shared);
    if (prepared && shared->navigator) {
        bool is_in_use = world->navigator && world->navigator->surface == shared->navigator->surface;
        prepared = thg_modifiers_reapply(is_in_use ? &world->modifiers : &(modifier_set){0}, &shared->modifiers,
                                         shared->navigator->surface);
    }
    if (!prepared) world->crowd.agents.capacity = capacity;
    return prepared;
}

throng_status throng_world_restore(throng_world *world, const throng_snapshot *snapshot)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, snapshot);
    TRY(check_own(world, snapshot));
    float_mode caller = thg_float_mode_enter();
    shared_state shared = {0};
    const throng_settings own = world->settings;
    world->trace_valid = false;
    bool prepared = prepare_restore(world, snapshot, &shared);
    if (prepared) {
        thg_archive_flat_state(&(archive){ARCHIVE_READ, {snapshot->flat, .size = snapshot->size}, .heap = &world->heap},
                               world);
        thg_adopt_shared_state(world, shared);
        thg_world_resume_after_restore(world, &own);
        NOTIFY_OBSERVERS(state_replaced, world, snapshot);
    } else {
        thg_shared_state_destroy(&shared, &world->heap);
    }
    thg_float_mode_leave(caller);
    return prepared ? THRONG_OK : FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory to restore the snapshot");
}

void throng_snapshot_destroy(throng_snapshot *snapshot)
{
    if (!snapshot) return;
    NOTIFY_OBSERVERS(snapshot_destroyed, snapshot->world, snapshot);
    heap *heap = &snapshot->world->heap;
    *snapshot->link = snapshot->older;
    if (snapshot->older) snapshot->older->link = snapshot->link;
    thg_shared_state_destroy(&snapshot->shared, heap);
    thg_heap_free(heap, snapshot->flat);
    thg_heap_free(heap, snapshot);
}
