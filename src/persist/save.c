// A saved world. It is read into a spare world, and checked there, before it takes the place of anything. See
// docs/snapshots.md for the layout.
#include "base/envelope.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "nav/navigator.h"
#include "world/state.h"

// Any change to the size or the meaning of what is archived needs a new version, and a migration from the last.
static const file_format format = {"THRONGWD", 1, "saved world"};

static void archive_shared_state(archive *self, shared_state *shared, const scheduler *scheduler)
{
    colliders_archive(self, &shared->colliders);
    colliders_archive(self, &shared->crates);
    modifiers_archive(self, &shared->modifiers, &shared->colliders);
    navigator_archive(self, &shared->navigator, scheduler);
}

// Writing changes nothing, though it walks as reading does.
static size_t write_world(const throng_world *world, void *bytes, size_t size)
{
    archive writer = {ARCHIVE_WRITE, .bytes = {.sink = bytes, .size = size}};
    shared_state shared = shared_state_of(world);
    envelope_begin(&writer.bytes, &format);
    archive_flat_state(&writer, (throng_world *)world);
    archive_shared_state(&writer, &shared, NULL);
    envelope_seal(&writer.bytes);
    return writer.bytes.position;
}

throng_status throng_world_save(const throng_world *world, void *bytes, size_t capacity, size_t *size,
                                throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, size);
    *size = write_world(world, NULL, 0);
    if (bytes && capacity < *size)
        return FAIL(error, THRONG_ERROR_LIMIT, "capacity is %zu; the world takes %zu bytes", capacity, *size);
    if (bytes) write_world(world, bytes, *size);
    return THRONG_OK;
}

static void read_world(archive *self, throng_world *spare, shared_state *shared, const scheduler *scheduler)
{
    archive_flat_state(self, spare);
    if (!archive_reads(self) ||
        !archive_check(self, params_are_sound(&settings_table, &spare->settings) && spare->step_fraction >= 0 &&
                                 spare->step_fraction <= 1 && spare->step_count < INT64_MAX &&
                                 floats_are_within(spare->rebakes.items, (size_t)spare->rebakes.count * sizeof(bounds),
                                                   4 * THRONG_MAX_COORDINATE) &&
                                 crowd_is_sound(&spare->crowd)))
        return;
    archive_shared_state(self, shared, scheduler);
    spare->play.crates = shared->crates;
    if (archive_reads(self))
        archive_check(self, self->bytes.position == self->bytes.size &&
                                play_is_sound(&spare->play, &spare->crowd, &shared->modifiers));
    spare->play.crates = (collider_set){0};
    if (archive_reads(self) && shared->navigator)
        archive_grant(self, modifiers_restamp(&(modifier_set){0}, &shared->modifiers, shared->navigator->surface));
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
    SWAP(world, spare, rebakes);
    SWAP(world, spare, crowd);
    SWAP(world, spare, play);
    SWAP(world, spare, events);
    adopt_shared_state(world, shared);
    world_resume(world, &own);
}

throng_status throng_world_load(throng_world *world, const void *bytes, size_t size)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, bytes);
    archive reader = {ARCHIVE_READ, {bytes, .size = size}, .heap = &world->heap};
    TRY(envelope_open(&reader.bytes, &format, &world->error));
    throng_world *spare = heap_allocate(&world->heap, 1, sizeof *spare);
    if (!spare) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the saved world");
    float_mode caller = float_mode_enter();
    shared_state shared = {0};
    read_world(&reader, spare, &shared, &world->scheduler);
    if (archive_failed(&reader))
        shared_state_destroy(&shared, &world->heap);
    else
        take_over(world, spare, shared);
    float_mode_leave(caller);
    crowd_destroy(&spare->crowd, &world->heap);
    play_destroy(&spare->play, &world->heap);
    events_destroy(&spare->events, &world->heap);
    heap_free(&world->heap, spare->rebakes.items);
    heap_free(&world->heap, spare);
    if (reader.starved) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the saved world");
    return reader.damaged
               ? FAIL(&world->error, THRONG_ERROR_FILE,
                      "the saved world is damaged: what it holds up to byte %zu cannot be", reader.bytes.position)
               : THRONG_OK;
}
