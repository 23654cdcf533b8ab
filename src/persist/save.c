// Writing and reading saved worlds. A save is read into a spare world, and checked there, before it replaces anything.
#include "persist/save.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "base/serialize/envelope.h"
#include "crowd/crowd_archive.h"
#include "nav/navigator.h"
#include "persist/format_1_world.h"
#include "persist/world_state.h"
#include "world/rules.h"
#include "world/settings.h"

// The format stays as it is when a record or a section changes. See "Adding a field" in docs/snapshots.md.
static const file_format format = {"THRONGWD", 2, "saved world"};

static void archive_shared_state(archive *self, shared_state *shared, const scheduler *scheduler)
{
    thg_archive_enter(self, "colliders");
    thg_colliders_archive(self, &shared->colliders);
    thg_archive_leave(self);
    thg_archive_enter(self, "prop_colliders");
    thg_colliders_archive(self, &shared->prop_colliders);
    thg_archive_leave(self);
    thg_archive_enter(self, "modifiers");
    thg_modifiers_archive(self, &shared->modifiers, &shared->colliders);
    thg_archive_leave(self);
    thg_navigator_archive(self, &shared->navigator, scheduler);
}

void thg_world_write_sections(const throng_world *world, byte_stream *stream, bool with_empty_lists)
{
    // The walk that reads also writes, so it cannot take a const world. A write changes nothing through this copy.
    throng_world view = *world;
    shared_state shared = shared_state_of(world);
    archive writer = {ARCHIVE_WRITE, *stream, .file = &(archive_file){.writes_empty_lists = with_empty_lists}};
    thg_archive_flat_state(&writer, &view);
    archive_shared_state(&writer, &shared, NULL);
    *stream = writer.bytes;
}

size_t thg_world_save(const throng_world *world, void *bytes, size_t size)
{
    byte_stream stream = {.sink = bytes, .size = size};
    thg_envelope_begin(&stream, &format);
    stream_number(&stream, THG_RULES_VERSION, 4);
    thg_world_write_sections(world, &stream, false);
    thg_envelope_finish(&stream);
    return stream.position;
}

// Checks a save's envelope and reads its rules' version, which leaves the stream on its contents.
static throng_status open_save(byte_stream *stream, uint32_t *rules_version, throng_error *error)
{
    TRY(thg_envelope_open(stream, &format, error));
    *rules_version =
        thg_file_version(stream->source) == 1 ? FORMAT_1_RULES_VERSION : (uint32_t)stream_number(stream, 0, 4);
    return stream->overran ? FAIL(error, THRONG_ERROR_FILE, "the saved world is damaged: its length is wrong")
                           : THRONG_OK;
}

throng_status thg_save_rules_version(const void *bytes, size_t size, uint32_t *rules_version, throng_error *error)
{
    return open_save(&(byte_stream){bytes, .size = size}, rules_version, error);
}

// Checks what a world holds outside its crowd, its gameplay and its level.
static bool world_is_valid(const throng_world *world)
{
    return thg_params_are_valid(&thg_settings_table, &world->settings) && world->step_fraction >= 0 &&
           world->step_fraction <= 1 && world->step_count < INT64_MAX &&
           thg_floats_are_within(world->rebake_queue.items, (size_t)world->rebake_queue.count * sizeof(bounds),
                                 4 * THRONG_MAX_COORDINATE);
}

// Prepares a world whose flow fields were skipped. Its next steps build them again, within their usual budget.
static void restart_navigation(throng_world *spare, navigator *navigator)
{
    navigator->enforces_walls = spare->settings.navigation.enforce_cell_boundaries;
    navigator->wall_margin = spare->settings.navigation.wall_margin;
    if (slot_map_count(&spare->gameplay.links)) thg_navigator_invalidate_links(navigator);
    thg_targets_request_routes(&spare->crowd.targets);
}

// Reads and checks all of a save. Returns the name of the part that is wrong, if the archive ends up damaged.
static const char *read_world(archive *self, throng_world *spare, shared_state *shared, const scheduler *scheduler)
{
    thg_archive_flat_state(self, spare);
    if (!archive_reads(self)) return self->file->name;
    if (!archive_check(self, world_is_valid(spare))) return "settings";
    if (!archive_check(self, thg_crowd_validate(&spare->crowd))) return "crowd";
    archive_shared_state(self, shared, scheduler);
    if (!archive_reads(self)) return self->file->name;
    spare->gameplay.prop_colliders = shared->prop_colliders;
    archive_check(self, thg_gameplay_validate(&spare->gameplay, &spare->crowd, &shared->modifiers));
    spare->gameplay.prop_colliders = (collider_set){0};
    if (!archive_reads(self)) return "gameplay";
    if (!shared->navigator) return NULL;
    if (self->file->is_from_other_rules) restart_navigation(spare, shared->navigator);
    archive_check_allocation(self,
                             thg_modifiers_reapply(&(modifier_set){0}, &shared->modifiers, shared->navigator->surface));
    return NULL;
}

static throng_status refuse_for_memory(throng_error *error)
{
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the saved world");
}

// Reads a save's sections into a spare world and a shared state, for a world whose error it sets.
static throng_status read_sections(throng_world *world, archive_file *file, uint32_t rules_version, throng_world *spare,
                                   shared_state *shared)
{
    archive reader = {ARCHIVE_READ, .heap = &world->heap, .file = file};
    const char *wrong_part = read_world(&reader, spare, shared, &world->scheduler);
    if (reader.out_of_memory) return refuse_for_memory(&world->error);
    if (*file->sections.misfit)
        return FAIL(&world->error, THRONG_ERROR_FILE, "the saved world has a value of %s that this version cannot hold",
                    file->sections.misfit);
    // What an earlier version kept and this one does not was dropped on purpose. What a later one added would be lost.
    const section *unknown =
        rules_version > THG_RULES_VERSION && !reader.damaged ? thg_sections_find_unknown(&file->sections) : NULL;
    if (unknown)
        return FAIL(&world->error, THRONG_ERROR_UNSUPPORTED,
                    "the saved world is from rules %u, and this version, with rules %d, does not know all of its %.*s",
                    rules_version, THG_RULES_VERSION, (int)unknown->name_length, unknown->name);
    return reader.damaged ? FAIL(&world->error, THRONG_ERROR_FILE,
                                 "the saved world is damaged: a value in its %s is out of range", wrong_part)
                          : THRONG_OK;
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

// Moves a spare world's state into a world, and leaves the world's old arrays in the spare one.
static void replace_state(throng_world *world, throng_world *spare, shared_state shared)
{
    const throng_settings before = world->settings;
    world->settings = spare->settings;
    world->step_count = spare->step_count;
    world->step_fraction = spare->step_fraction;
    SWAP(world, spare, rebake_queue);
    SWAP(world, spare, crowd);
    SWAP(world, spare, gameplay);
    SWAP(world, spare, events);
    thg_adopt_shared_state(world, shared);
    thg_world_resume_after_restore(world, &before);
    NOTIFY_OBSERVERS(state_replaced, world, NULL);
}

static void destroy_spare(throng_world *spare, heap *heap)
{
    thg_crowd_destroy(&spare->crowd, heap);
    thg_gameplay_destroy(&spare->gameplay, heap);
    thg_events_destroy(&spare->events, heap);
    thg_heap_free(heap, spare->rebake_queue.items);
    thg_heap_free(heap, spare);
}

static throng_status load_sections(throng_world *world, archive_file *file, uint32_t rules_version)
{
    throng_world *spare = thg_heap_allocate(&world->heap, 1, sizeof *spare);
    if (!spare) return refuse_for_memory(&world->error);
    float_mode caller = thg_float_mode_enter();
    shared_state shared = {0};
    throng_status status = read_sections(world, file, rules_version, spare, &shared);
    if (status == THRONG_OK)
        replace_state(world, spare, shared);
    else
        thg_shared_state_destroy(&shared, &world->heap);
    thg_float_mode_leave(caller);
    destroy_spare(spare, &world->heap);
    return status;
}

throng_status thg_world_load(throng_world *world, const void *bytes, size_t size)
{
    byte_stream contents = {bytes, .size = size};
    uint32_t rules_version;
    TRY(open_save(&contents, &rules_version, &world->error));
    archive_file file = {.is_from_other_rules = rules_version != THG_RULES_VERSION};
    throng_status status = thg_sections_open(&file.sections, &world->heap, contents,
                                             thg_file_version(bytes) == 1 ? thg_decode_world_format_1 : NULL);
    if (status == THRONG_OK)
        status = load_sections(world, &file, rules_version);
    else if (status == THRONG_ERROR_MEMORY)
        status = refuse_for_memory(&world->error);
    else
        status = FAIL(&world->error, status, "the saved world is damaged: its parts do not fit its length");
    thg_sections_destroy(&file.sections, &world->heap);
    return status;
}
