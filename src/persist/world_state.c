#include "world/state.h"

#include "nav/navigator.h"
#include "world/recording.h"

void shared_state_destroy(shared_state *shared, heap *heap)
{
    navigator_destroy(shared->navigator);
    colliders_destroy(&shared->colliders, heap);
    colliders_destroy(&shared->crates, heap);
    modifiers_destroy(&shared->modifiers, heap);
}

void adopt_shared_state(throng_world *world, shared_state shared)
{
    shared_state last = shared_state_of(world);
    if (last.navigator && (!shared.navigator || shared.navigator->surface != last.navigator->surface))
        stamps_clear(last.navigator->surface);
    world->colliders = shared.colliders;
    world->play.crates = shared.crates;
    world->modifiers = shared.modifiers;
    world->navigator = shared.navigator;
    if (shared.navigator) shared.navigator->surface->units = world->units;
    shared_state_destroy(&last, &world->heap);
}

void archive_flat_state(archive *self, throng_world *world)
{
    ARCHIVE(self, world->settings);
    ARCHIVE(self, world->step_count);
    ARCHIVE(self, world->step_fraction);
    ARCHIVE_LIST(self, &world->rebakes);
    events_archive(self, &world->events);
    play_archive(self, &world->play);
    // Last, since only its reserving has an effect to undo.
    crowd_archive(self, &world->crowd);
}

void world_resume(throng_world *world, const throng_settings *own)
{
    world->settings.time_passes = own->time_passes;
    world->settings.handle_monitor = own->handle_monitor;
    world->trace_valid = false;
    world->recent_changes = EMPTY_BOUNDS;
    if (world->play.loads.items)
        memset(world->play.loads.items, 0, (size_t)world->play.loads.capacity * sizeof(prop_load));
    monitor_forget(&world->monitor);
    events_hide(&world->events);
    crowd_derive(&world->crowd);
    if (world->recorder) record_jump(world);
}
