#include "persist/world_state.h"

#include "nav/navigator.h"

void thg_shared_state_destroy(shared_state *shared, heap *heap)
{
    thg_navigator_destroy(shared->navigator);
    thg_colliders_destroy(&shared->colliders, heap);
    thg_colliders_destroy(&shared->crates, heap);
    thg_modifiers_destroy(&shared->modifiers, heap);
}

void thg_adopt_shared_state(throng_world *world, shared_state shared)
{
    shared_state last = shared_state_of(world);
    if (last.navigator && (!shared.navigator || shared.navigator->surface != last.navigator->surface))
        thg_footprints_clear(last.navigator->surface);
    world->colliders = shared.colliders;
    world->gameplay.prop_colliders = shared.crates;
    world->modifiers = shared.modifiers;
    world->navigator = shared.navigator;
    if (shared.navigator) shared.navigator->surface->units = world->units;
    thg_shared_state_destroy(&last, &world->heap);
}

void thg_archive_flat_state(archive *self, throng_world *world)
{
    ARCHIVE(self, world->settings);
    ARCHIVE(self, world->step_count);
    ARCHIVE(self, world->step_fraction);
    ARCHIVE_LIST(self, &world->rebake_queue);
    thg_events_archive(self, &world->events);
    thg_gameplay_archive(self, &world->gameplay);
    // Last, since only its reserving has an effect to undo.
    thg_crowd_archive(self, &world->crowd);
}

void thg_world_resume_after_restore(throng_world *world, const throng_settings *own)
{
    world->settings.time_passes = own->time_passes;
    world->settings.handle_monitor = own->handle_monitor;
    world->trace_valid = false;
    world->recent_changes = EMPTY_BOUNDS;
    if (world->gameplay.prop_loads.items)
        memset(world->gameplay.prop_loads.items, 0, (size_t)world->gameplay.prop_loads.capacity * sizeof(prop_load));
    thg_events_hide(&world->events);
    thg_crowd_rebuild_derived(&world->crowd);
}
