// A saved world. It is read into a spare world, and checked there, before it takes the place of anything. See
// docs/snapshots.md for the layout.
#include "persist/save.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "base/serialize/envelope.h"
#include "nav/navigator.h"
#include "persist/world_state.h"
#include "world/settings.h"

// Any change to the size or the meaning of what is archived needs a new version, and a migration from the last.
static const file_format format = {"THRONGWD", 1, "saved world"};

static void archive_shared_state(archive *self, shared_state *shared, const scheduler *scheduler)
{
    thg_colliders_archive(self, &shared->colliders);
    thg_colliders_archive(self, &shared->crates);
    thg_modifiers_archive(self, &shared->modifiers, &shared->colliders);
    thg_navigator_archive(self, &shared->navigator, scheduler);
}

// Writing changes nothing, though it walks as reading does.
size_t thg_world_save(const throng_world *world, void *bytes, size_t size)
{
    archive writer = {ARCHIVE_WRITE, .bytes = {.sink = bytes, .size = size}};
    shared_state shared = shared_state_of(world);
    thg_envelope_begin(&writer.bytes, &format);
    thg_archive_flat_state(&writer, (throng_world *)world);
    archive_shared_state(&writer, &shared, NULL);
    thg_envelope_finish(&writer.bytes);
    return writer.bytes.position;
}

throng_status thg_save_rules_version(const void *bytes, size_t size, uint32_t *rules_version, throng_error *error)
{
    TRY(thg_envelope_open(&(byte_stream){bytes, .size = size}, &format, error));
    *rules_version = 1;
    return THRONG_OK;
}

static void read_world(archive *self, throng_world *spare, shared_state *shared, const scheduler *scheduler)
{
    thg_archive_flat_state(self, spare);
    if (!archive_reads(self) ||
        !archive_check(self, thg_params_are_valid(&thg_settings_table, &spare->settings) && spare->step_fraction >= 0 &&
                                 spare->step_fraction <= 1 && spare->step_count < INT64_MAX &&
                                 thg_floats_are_within(spare->rebake_queue.items,
                                                       (size_t)spare->rebake_queue.count * sizeof(bounds),
                                                       4 * THRONG_MAX_COORDINATE) &&
                                 thg_crowd_validate(&spare->crowd)))
        return;
    archive_shared_state(self, shared, scheduler);
    spare->gameplay.prop_colliders = shared->crates;
    if (archive_reads(self))
        archive_check(self, self->bytes.position == self->bytes.size &&
                                thg_gameplay_validate(&spare->gameplay, &spare->crowd, &shared->modifiers));
    spare->gameplay.prop_colliders = (collider_set){0};
    if (archive_reads(self) && shared->navigator)
        archive_check_allocation(
            self, thg_modifiers_reapply(&(modifier_set){0}, &shared->modifiers, shared->navigator->surface));
}

static void swap_bytes(void *first, void *second, size_t size)
{
    for (char *a = first, *b = second, *end = a + size; a < end; a++, b++) {
        char held = *a;
        *a = *b;
        *b = held;
    }
}

#define SWAP(first, second, member) swap_bytes(&(first)->member, &(second)->member, sizeof(first)->member)

static void take_over(throng_world *world, throng_world *spare, shared_state shared)
{
    const throng_settings own = world->settings;
    world->settings = spare->settings;
    world->step_count = spare->step_count;
    world->step_fraction = spare->step_fraction;
    SWAP(world, spare, rebake_queue);
    SWAP(world, spare, crowd);
    SWAP(world, spare, gameplay);
    SWAP(world, spare, events);
    thg_adopt_shared_state(world, shared);
    thg_world_resume_after_restore(world, &own);
    NOTIFY_OBSERVERS(state_replaced, world, NULL);
}

throng_status thg_world_load(throng_world *world, const void *bytes, size_t size)
{
    archive reader = {ARCHIVE_READ, {bytes, .size = size}, .heap = &world->heap};
    TRY(thg_envelope_open(&reader.bytes, &format, &world->error));
    throng_world *spare = thg_heap_allocate(&world->heap, 1, sizeof *spare);
    if (!spare) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the saved world");
    float_mode caller = thg_float_mode_enter();
    shared_state shared = {0};
    read_world(&reader, spare, &shared, &world->scheduler);
    if (archive_failed(&reader))
        thg_shared_state_destroy(&shared, &world->heap);
    else
        take_over(world, spare, shared);
    thg_float_mode_leave(caller);
    thg_crowd_destroy(&spare->crowd, &world->heap);
    thg_gameplay_destroy(&spare->gameplay, &world->heap);
    thg_events_destroy(&spare->events, &world->heap);
    thg_heap_free(&world->heap, spare->rebake_queue.items);
    thg_heap_free(&world->heap, spare);
    if (reader.out_of_memory) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the saved world");
    return reader.damaged
               ? FAIL(&world->error, THRONG_ERROR_FILE,
                      "the saved world is damaged: what it holds up to byte %zu cannot be", reader.bytes.position)
               : THRONG_OK;
}
