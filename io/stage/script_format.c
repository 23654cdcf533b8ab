// Encoding and decoding a saved script: its header, the order of its sections in each format, and its checksum.
#include "stage/script_format.h"

#include "support/byte_order.h"
#include "support/memory.h"

#include <stdlib.h>
#include <zlib.h>

#define MAGIC "THRONGST"
enum { NEWEST_FORMAT = 2, MAGIC_BYTES = 8, HEADER_BYTES = MAGIC_BYTES + 4, CHECKSUM_BYTES = 4 };
// Every record has at least one field, and no field is smaller than this.
enum { MIN_RECORD_BYTES = 4 };

static uint32_t checksum(const void *bytes, size_t size) { return (uint32_t)crc32_z(0, bytes, size); }

static void write_progress(byte_writer *out, const script_state *script)
{
    write_u64(out, script->seed);
    write_i32(out, script->next_action);
    write_u64(out, script->cued_steps);
    write_u64(out, script->reviewed_steps);
    write_u64(out, script->placement_count);
}

static void read_progress(byte_reader *in, script_state *script)
{
    script->seed = read_u64(in);
    script->next_action = read_i32(in);
    script->cued_steps = read_u64(in);
    script->reviewed_steps = read_u64(in);
    script->placement_count = read_u64(in);
}

// Empty sections are left out, so an older release can read any file that uses nothing new.
static void write_script(byte_writer *out, const throng_scene *scene, const script_state *script)
{
    write_bytes(out, MAGIC, MAGIC_BYTES);
    write_u32(out, NEWEST_FORMAT);
    write_u32(out, scene->digest);
    write_i32(out, scene->action_count);
    write_progress(out, script);
    script_section section;
    for (size_t i = 0; thg_io_script_section_at(scene, script, i, &section); i++) {
        if (!section.count) continue;
        write_u32(out, (uint32_t)strlen(section.name));
        write_bytes(out, section.name, strlen(section.name));
        write_i32(out, section.count);
        section.write(out, section.records, section.count);
    }
    write_u32(out, out->data ? checksum(out->data, out->size) : 0);
}

throng_status thg_io_script_encode(const throng_scene *scene, const script_state *script, buffer *bytes,
                                   throng_error *error)
{
    byte_writer out = {0};
    write_script(&out, scene, script);
    out = (byte_writer){.data = thg_io_allocate_zeroed(out.size + 1, 1)};
    if (!out.data) return NO_MEMORY(error);
    write_script(&out, scene, script);
    *bytes = (buffer){out.data, out.size};
    return THRONG_OK;
}

typedef struct script_decoder {
    byte_reader in;
    const throng_scene *scene;
    script_state *script;
    bool section_seen[MAX_SCRIPT_SECTIONS];
    throng_error *error;
} script_decoder;

static throng_status damaged_error(throng_error *error)
{
    return BAD_FILE(error, "the saved script, after the world, is cut off or damaged");
}

static throng_status other_scene_error(const throng_scene *scene, throng_error *error)
{
    return BAD_FILE(error, "this was saved from another scene than %s, or with other keys or overrides",
                    thg_io_path_for_message(scene->doc.name));
}

// A scene with another digest, or another number of actions, cannot go on from the save, or would have its change
// ignored.
static throng_status check_scene(const script_decoder *self, uint32_t digest, int32_t action_count)
{
    if (self->in.failed) return damaged_error(self->error);
    bool matches = digest == self->scene->digest && action_count == self->scene->action_count;
    return matches ? THRONG_OK : other_scene_error(self->scene, self->error);
}

// Reads the `count` records of the section with this name.
static throng_status read_section(script_decoder *self, span name, int32_t count)
{
    if (self->in.failed) return damaged_error(self->error);
    script_section section;
    for (size_t i = 0; thg_io_script_section_at(self->scene, self->script, i, &section); i++) {
        if (!thg_io_span_equals_word(name, section.name)) continue;
        if (self->section_seen[i]) return damaged_error(self->error);
        self->section_seen[i] = true;
        if (!section.resize && count != section.count) return other_scene_error(self->scene, self->error);
        void *records = section.resize ? section.resize(self->script, count) : section.records;
        if (!records || !section.read(&self->in, records, count)) return NO_MEMORY(self->error);
        return self->in.failed ? damaged_error(self->error) : THRONG_OK;
    }
    return FAIL(self->error, THRONG_ERROR_UNSUPPORTED,
                "the saved script has \"%.*s\", which only a later version reads", SPAN_ARGS(name));
}

// Format 1 has a fixed list of sections, without their names. All the counts but the agents' come first.
static throng_status read_format_1(script_decoder *self)
{
    static const char *const entity_sections[] = {"props", "triggers", "turrets", "directors", "spawners", "links"};
    byte_reader *in = &self->in;
    uint32_t digest = read_u32(in);
    int32_t target_count = read_i32(in);
    int32_t collider_count = read_i32(in);
    int32_t modifier_count = read_i32(in);
    int32_t group_count = read_i32(in);
    int32_t action_count = read_i32(in);
    int32_t entity_counts[COUNT_OF(entity_sections)];
    for (size_t i = 0; i < COUNT_OF(entity_sections); i++) entity_counts[i] = read_i32(in);
    TRY(check_scene(self, digest, action_count));
    read_progress(in, self->script);
    TRY(read_section(self, thg_io_span_from_string("targets"), target_count));
    TRY(read_section(self, thg_io_span_from_string("colliders"), collider_count));
    TRY(read_section(self, thg_io_span_from_string("modifiers"), modifier_count));
    for (size_t i = 0; i < COUNT_OF(entity_sections); i++)
        TRY(read_section(self, thg_io_span_from_string(entity_sections[i]), entity_counts[i]));
    TRY(read_section(self, thg_io_span_from_string("groups"), group_count));
    TRY(read_section(self, thg_io_span_from_string("agents"), read_count(in, MIN_RECORD_BYTES)));
    return in->rest.length ? damaged_error(self->error) : THRONG_OK;
}

// Format 2 has any sections in any order, each after its name and its count.
static throng_status read_format_2(script_decoder *self)
{
    byte_reader *in = &self->in;
    uint32_t digest = read_u32(in);
    int32_t action_count = read_i32(in);
    read_progress(in, self->script);
    TRY(check_scene(self, digest, action_count));
    while (in->rest.length) {
        span name = read_bytes(in, read_u32(in));
        TRY(read_section(self, name, read_count(in, MIN_RECORD_BYTES)));
    }
    return THRONG_OK;
}

// Whether the file had a record for every thing of the scene.
static bool has_every_section(const script_decoder *self)
{
    script_section section;
    for (size_t i = 0; thg_io_script_section_at(self->scene, self->script, i, &section); i++)
        if (section.count && !section.resize && !self->section_seen[i]) return false;
    return true;
}

// Whether a group's agents lie within the script's list of agents.
static bool group_is_in_range(const throng_scene *scene, const script_state *script, int32_t group)
{
    return script->group_starts[group] >= 0 &&
           script->group_starts[group] <= script->agent_count - scene->groups[group].count;
}

// Restores the state that is not saved because it points into the scene, by going through the actions that have already
// run. Returns false if those contradict the saved state.
static bool restore_from_timeline(const throng_scene *scene, script_state *script)
{
    if (script->next_action < 0 || script->next_action > scene->action_count) return false;
    for (int32_t i = 0; i < scene->target_names.count; i++) script->targets[i].mover.motion = scene->targets[i].motion;
    for (int32_t i = 0; i < scene->initial_group_count; i++)
        if (!group_is_in_range(scene, script, i)) return false;
    for (const timeline_action *action = scene->actions; action < scene->actions + script->next_action; action++) {
        if (action->kind == ACTION_SET_TARGET) script->targets[action->subject].mover.motion = action->motion;
        if (action->kind == ACTION_MOVE_COLLIDER) script->colliders[action->subject].move = action->node;
        if (action->kind == ACTION_SET_CAMERAS) script->cameras = &action->cameras;
        if (action->kind == ACTION_SPAWN && !group_is_in_range(scene, script, action->subject)) return false;
    }
    for (int32_t i = 0; i < scene->collider_names.count; i++)
        if (script->colliders[i].steps && !script->colliders[i].move) return false;
    return true;
}

throng_status thg_io_script_decode(const throng_scene *scene, span bytes, script_state *script, throng_error *error)
{
    if (bytes.length < HEADER_BYTES + CHECKSUM_BYTES || memcmp(bytes.data, MAGIC, MAGIC_BYTES) != 0)
        return damaged_error(error);
    uint32_t format = load_le32(bytes.data + MAGIC_BYTES);
    if (format > NEWEST_FORMAT)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                    "the saved script is in format %u, and this version reads up to %d", format, NEWEST_FORMAT);
    size_t checked_length = bytes.length - CHECKSUM_BYTES;
    if (!format || load_le32(bytes.data + checked_length) != checksum(bytes.data, checked_length))
        return damaged_error(error);
    script_decoder decoder = {.in.rest = {bytes.data + HEADER_BYTES, checked_length - HEADER_BYTES},
                              .scene = scene,
                              .script = script,
                              .error = error};
    TRY(format == 1 ? read_format_1(&decoder) : read_format_2(&decoder));
    return has_every_section(&decoder) && restore_from_timeline(scene, script) ? THRONG_OK
                                                                               : other_scene_error(scene, error);
}
