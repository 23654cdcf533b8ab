// What snapshots and saves share: the walk over a world's state, and putting another state in its place.
#include "persist/world_state.h"

#include "nav/navigator.h"
#include "world/settings.h"

#define OWNER throng_settings
static const record_type settings_record = TABLE_RECORD_TYPE(thg_settings_table);
#undef OWNER

void thg_shared_state_destroy(shared_state *shared, heap *heap)
{
    thg_navigator_destroy(shared->navigator);
    thg_colliders_destroy(&shared->colliders, heap);
    thg_colliders_destroy(&shared->prop_colliders, heap);
    thg_modifiers_destroy(&shared->modifiers, heap);
}

void thg_adopt_shared_state(throng_world *world, shared_state shared)
{
    shared_state replaced = shared_state_of(world);
    if (replaced.navigator && (!shared.navigator || shared.navigator->surface != replaced.navigator->surface))
        thg_footprints_clear(replaced.navigator->surface);
    world->colliders = shared.colliders;
    world->gameplay.prop_colliders = shared.prop_colliders;
    world->modifiers = shared.modifiers;
    world->navigator = shared.navigator;
    for (surface *each = shared.navigator ? shared.navigator->surface : NULL; each; each = each->next_variant)
        each->units = world->units;
    thg_shared_state_destroy(&replaced, &world->heap);
}

void thg_archive_flat_state(archive *self, throng_world *world)
{
    thg_archive_record(self, "settings", &settings_record, &world->settings);
    ARCHIVE_NUMBER(self, "step_count", world->step_count);
    ARCHIVE_NUMBER(self, "step_fraction", world->step_fraction);
    ARCHIVE_LIST(self, "rebake_queue", &thg_bounds_record, &world->rebake_queue);
    thg_events_archive(self, &world->events);
    thg_gameplay_archive(self, &world->gameplay);
    // The crowd comes last, since ARCHIVE_RESERVE changes its capacity, which a later failure would have to undo.
    thg_crowd_archive(self, &world->crowd);
}

void thg_world_resume_after_restore(throng_world *world, const throng_settings *before)
{
    world->settings.time_passes = before->time_passes;
    world->settings.handle_monitor = before->handle_monitor;
    world->trace_valid = false;
    world->recent_changes = EMPTY_BOUNDS;
    if (world->gameplay.prop_loads.items)
        memset(world->gameplay.prop_loads.items, 0, (size_t)world->gameplay.prop_loads.capacity * sizeof(prop_load));
    thg_events_hide(&world->events);
    thg_crowd_rebuild_derived(&world->crowd);
}
