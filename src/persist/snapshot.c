// Taking and restoring snapshots.
#include "persist/snapshot.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "nav/navigator.h"
#include "persist/world_state.h"

struct throng_snapshot {
    throng_world *world;
    throng_snapshot *older; // the next in the world's list of snapshots
    throng_snapshot **link; // the pointer in that list that points at this snapshot
    shared_state shared;
    uint8_t *flat; // the flat state, as an archive writes it
    size_t size, capacity;
};

// The copy must be destroyed even after a failure.
static bool copy_shared_state(shared_state *copy, heap *heap, const shared_state *original)
{
    return thg_colliders_copy(&copy->colliders, heap, &original->colliders) &&
           thg_colliders_copy(&copy->prop_colliders, heap, &original->prop_colliders) &&
           thg_modifiers_copy(&copy->modifiers, heap, &original->modifiers) &&
           (!original->navigator || (copy->navigator = thg_navigator_copy(original->navigator)) != NULL);
}

// Overwrites a snapshot with a world's state. When memory is refused, it returns false and changes nothing.
static bool capture_state(throng_snapshot *snapshot, throng_world *world)
{
    archive counter = {ARCHIVE_WRITE, .heap = NULL};
    thg_archive_flat_state(&counter, world);
    // The buffer gets spare room, so that a crowd that grows slowly does not need a new one each time.
    size_t size = counter.bytes.position, room = size <= snapshot->capacity ? snapshot->capacity : size + size / 8;
    uint8_t *flat = room == snapshot->capacity ? snapshot->flat : thg_heap_allocate(&world->heap, room, 1);
    shared_state shared = {0}, original = shared_state_of(world);
    bool copied = flat && copy_shared_state(&shared, &world->heap, &original);
    thg_shared_state_destroy(copied ? &snapshot->shared : &shared, &world->heap);
    if (flat != snapshot->flat) thg_heap_free(&world->heap, copied ? snapshot->flat : flat);
    if (!copied) return false;
    *snapshot = (throng_snapshot){world, snapshot->older, snapshot->link, shared, flat, size, room};
    thg_archive_flat_state(&(archive){ARCHIVE_WRITE, .bytes = {.sink = flat, .size = size}}, world);
    return true;
}

static throng_status check_same_world(throng_world *world, const throng_snapshot *snapshot)
{
    return snapshot->world == world
               ? THRONG_OK
               : FAIL(&world->error, THRONG_ERROR_ARGUMENT,
                      "the snapshot is another world's; use throng_world_save and throng_world_load");
}

throng_status thg_world_snapshot(throng_world *world, throng_snapshot **snapshot)
{
    if (*snapshot) TRY(check_same_world(world, *snapshot));
    throng_snapshot *filled = *snapshot ? *snapshot : thg_heap_allocate(&world->heap, 1, sizeof *filled);
    if (!filled || !capture_state(filled, world)) {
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

// Does the parts of a restore that can fail. The modifiers' footprints come last, since they alone change the world.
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

throng_status thg_world_restore(throng_world *world, const throng_snapshot *snapshot)
{
    TRY(check_same_world(world, snapshot));
    float_mode caller = thg_float_mode_enter();
    shared_state shared = {0};
    const throng_settings before = world->settings;
    world->trace_valid = false;
    bool prepared = prepare_restore(world, snapshot, &shared);
    if (prepared) {
        thg_archive_flat_state(&(archive){ARCHIVE_READ, {snapshot->flat, .size = snapshot->size}, .heap = &world->heap},
                               world);
        thg_adopt_shared_state(world, shared);
        thg_world_resume_after_restore(world, &before);
        NOTIFY_OBSERVERS(state_replaced, world, snapshot);
    } else {
        thg_shared_state_destroy(&shared, &world->heap);
    }
    thg_float_mode_leave(caller);
    return prepared ? THRONG_OK : FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory to restore the snapshot");
}

void thg_snapshot_destroy(throng_snapshot *snapshot)
{
    NOTIFY_OBSERVERS(snapshot_destroyed, snapshot->world, snapshot);
    heap *heap = &snapshot->world->heap;
    *snapshot->link = snapshot->older;
    if (snapshot->older) snapshot->older->link = snapshot->link;
    thg_shared_state_destroy(&snapshot->shared, heap);
    thg_heap_free(heap, snapshot->flat);
    thg_heap_free(heap, snapshot);
}
