// The state of a stage's script, which follows its world in a file. One walk both writes and reads it.
#include "stage/stage.h"
#include "support/memory.h"
#include "support/world_file.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define MAGIC "THRONGST"
enum { FORMAT_VERSION = 1, MAGIC_BYTES = 8, HEAD_BYTES = MAGIC_BYTES + 4, CHECKSUM_BYTES = 4 };

typedef struct walk {
    span source; // What is left to read; null when writing.
    char *sink;  // Null when only counting.
    size_t size;
    bool failed, starved;
} walk;

static void walk_bytes(walk *self, void *data, size_t size)
{
    self->failed |= self->source.data && size > self->source.length;
    if (self->failed || !size) return;
    if (self->source.data) {
        memcpy(data, self->source.data, size);
        self->source = (span){self->source.data + size, self->source.length - size};
    }
    if (self->sink) memcpy(self->sink + self->size, data, size);
    self->size += size;
}

#define WALK(self, value) walk_bytes(self, &(value), sizeof(value))

// Returns whether room is to be made for that many items.
static bool walk_count(walk *self, int32_t *count, size_t item_size)
{
    walk_bytes(self, count, sizeof *count);
    self->failed |= self->source.data && (*count < 0 || (size_t)*count > self->source.length / item_size);
    return self->source.data && !self->failed;
}

static void walk_mover(walk *self, mover *own)
{
    int32_t under_way = own->under_way;
    if (walk_count(self, &own->corner_count, sizeof *own->corners) && own->corner_count) {
        own->corners = thg_io_allocate_zeroed((size_t)own->corner_count, sizeof *own->corners);
        self->failed = self->starved = !own->corners;
    }
    walk_bytes(self, own->corners, (size_t)own->corner_count * sizeof *own->corners);
    WALK(self, own->random.state);
    WALK(self, own->leg);
    WALK(self, own->along);
    WALK(self, under_way);
    if (!self->source.data || self->failed) return;
    own->under_way = under_way;
    self->failed = !thg_io_mover_validate_loaded(own);
}

static uint32_t checksum(const void *bytes, size_t size) { return (uint32_t)crc32_z(0, bytes, size); }

// Whether a key of the top level leaves the start of a world as it is.
static bool is_free_to_change(const char *key)
{
    static const char *const keys[] = {"timeline", "steps", "threads", "simd", "description", "$schema", "version"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(keys[i], key) == 0) return true;
    return false;
}

// Neither the spelling of numbers nor the order of keys counts.
static uint32_t digest_of(json_t *value, bool is_top)
{
    double number = json_is_number(value) ? json_number_value(value) : json_is_true(value);
    uint32_t digest = json_is_string(value) ? checksum(json_string_value(value), json_string_length(value))
                                            : checksum(&number, sizeof number);
    for (size_t i = 0; i < json_array_size(value); i++)
        digest = checksum((uint32_t[]){digest, digest_of(json_array_get(value, i), false)}, 2 * sizeof digest);
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        if (is_top && is_free_to_change(key)) continue;
        uint32_t pair[] = {checksum(key, strlen(key)), digest_of(json_object_iter_value(member), false)};
        digest += checksum(pair, sizeof pair);
    }
    return digest;
}

// The order of archetypes does count, since it gives them their ids.
static uint32_t digest_of_scene(const throng_scene *scene)
{
    uint32_t digest = digest_of(scene->doc.root, true);
    for (const throng_archetype_def *def = scene->archetypes; def < scene->archetypes + scene->archetype_names.count;
         def++)
        digest = (uint32_t)crc32_z(digest, (const Bytef *)def->name, strlen(def->name) + 1);
    return digest;
}

// A scene that differs in any of these cannot go on from the save, or would have its change ignored.
static bool walk_outline(walk *self, const throng_scene *scene)
{
    enum { COUNTS = 6 };
    int32_t own[COUNTS + DEVICE_KINDS] = {(int32_t)digest_of_scene(scene), scene->target_names.count,
                                          scene->collider_names.count,     scene->modifier_names.count,
                                          scene->group_names.count,        scene->action_count};
    int32_t saved[COUNT_OF(own)];
    for (device_kind kind = 0; kind < DEVICE_KINDS; kind++) own[COUNTS + kind] = scene->devices[kind].names.count;
    memcpy(saved, own, sizeof own);
    WALK(self, saved);
    return memcmp(saved, own, sizeof own) == 0;
}

static void walk_script(walk *self, throng_stage *stage)
{
    const throng_scene *scene = stage->scene;
    WALK(self, stage->seed);
    WALK(self, stage->next_action);
    WALK(self, stage->cued_steps);
    WALK(self, stage->reviewed_steps);
    WALK(self, stage->placements);
    for (int32_t i = 0; i < scene->target_names.count; i++) {
        WALK(self, stage->targets[i].id);
        walk_mover(self, &stage->targets[i].mover);
    }
    for (stage_collider *each = stage->colliders; each < stage->colliders + scene->collider_names.count; each++) {
        WALK(self, each->id);
        WALK(self, each->positions);
        WALK(self, each->rotations);
        WALK(self, each->steps_done);
        WALK(self, each->steps);
    }
    walk_bytes(self, stage->modifiers, (size_t)scene->modifier_names.count * sizeof *stage->modifiers);
    for (device_kind kind = 0; kind < DEVICE_KINDS; kind++)
        walk_bytes(self, stage->devices[kind], (size_t)scene->devices[kind].names.count * sizeof(throng_ref));
    walk_bytes(self, stage->group_starts, (size_t)scene->group_names.count * sizeof *stage->group_starts);
    int32_t count = stage->agent_count;
    if (walk_count(self, &count, sizeof *stage->agents)) {
        self->failed = self->starved = !thg_io_stage_reserve_agents(stage, count);
        stage->agent_count = count;
    }
    walk_bytes(self, stage->agents, (size_t)count * sizeof *stage->agents);
}

static size_t write_script(const throng_stage *stage, char *sink)
{
    walk writer = {.sink = sink};
    walk_bytes(&writer, (char[]){MAGIC}, MAGIC_BYTES);
    WALK(&writer, (uint32_t){FORMAT_VERSION});
    walk_outline(&writer, stage->scene);
    walk_script(&writer, (throng_stage *)stage);
    WALK(&writer, (uint32_t){sink ? checksum(sink, writer.size) : 0});
    return writer.size;
}

bool thg_io_stage_write_script(const throng_stage *stage, buffer *script)
{
    script->length = write_script(stage, NULL);
    script->data = malloc(script->length);
    return script->data && write_script(stage, script->data);
}

throng_status throng_stage_save(const throng_stage *stage, const char *path, throng_error *error)
{
    REQUIRE(error, stage);
    buffer script;
    if (!thg_io_stage_write_script(stage, &script)) return NO_MEMORY(error);
    throng_status status = thg_io_world_file_save(path, stage->world, (span){script.data, script.length}, error);
    free(script.data);
    return status;
}

static bool group_fits(const throng_stage *stage, int32_t group)
{
    return stage->group_starts[group] >= 0 &&
           stage->group_starts[group] <= stage->agent_count - stage->scene->groups[group].count;
}

// Finds again what the past part of the timeline left, which lies in the scene. False if that does not fit the rest.
static bool recall_actions(throng_stage *stage)
{
    const throng_scene *scene = stage->scene;
    bool fits = stage->next_action >= 0 && stage->next_action <= scene->action_count;
    for (int32_t i = 0; i < scene->target_names.count; i++) stage->targets[i].mover.motion = scene->targets[i].motion;
    for (int32_t i = 0; i < scene->starting_groups; i++) fits = fits && group_fits(stage, i);
    for (const action *act = scene->actions; fits && act < scene->actions + stage->next_action; act++) {
        if (act->kind == ACTION_SET_TARGET) stage->targets[act->subject].mover.motion = act->motion;
        if (act->kind == ACTION_MOVE_COLLIDER) stage->colliders[act->subject].move = act->at;
        if (act->kind == ACTION_SET_CAMERAS) stage->cameras = &act->cameras;
        if (act->kind == ACTION_SPAWN) fits = group_fits(stage, act->subject);
    }
    for (const stage_collider *each = stage->colliders; each < stage->colliders + scene->collider_names.count; each++)
        fits = fits && each->steps_done >= 0 && each->steps_done <= each->steps && (each->move || !each->steps);
    return fits;
}

throng_status thg_io_stage_read_script(throng_stage *stage, span script, throng_error *error)
{
    uint32_t version, sum;
    if (script.length < HEAD_BYTES + CHECKSUM_BYTES || memcmp(script.data, MAGIC, MAGIC_BYTES) != 0)
        return BAD_FILE(error, "the saved script, after the world, is cut off or damaged");
    memcpy(&version, script.data + MAGIC_BYTES, sizeof version);
    if (version > FORMAT_VERSION)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED,
                    "the saved script is in format %u, and this version reads up to %d", version, FORMAT_VERSION);
    script.length -= CHECKSUM_BYTES;
    memcpy(&sum, script.data + script.length, sizeof sum);
    if (sum != checksum(script.data, script.length))
        return BAD_FILE(error, "the saved script, after the world, is cut off or damaged");
    walk reader = {{script.data + HEAD_BYTES, script.length - HEAD_BYTES}};
    if (walk_outline(&reader, stage->scene)) {
        walk_script(&reader, stage);
        if (reader.starved) return NO_MEMORY(error);
        if (!reader.failed && !reader.source.length && recall_actions(stage)) return THRONG_OK;
    }
    return BAD_FILE(error, "this was saved from another scene than %s, or with other keys or overrides",
                    thg_io_path_for_message(stage->scene->doc.name));
}

static int by_index(const void *first, const void *second)
{
    uint32_t a = ((const throng_agent_id *)first)->index, b = ((const throng_agent_id *)second)->index;
    return (a > b) - (a < b);
}

// For a world that comes with no script. Its agents must fit.
static void end_script(throng_stage *stage)
{
    static const camera_list none;
    stage->cameras = &none;
    stage->next_action = stage->scene->action_count;
    stage->reviewed_steps = throng_world_step_count(stage->world);
    stage->agent_count = throng_agent_count(stage->world);
    throng_agents_read(stage->world, NULL, 0, stage->agent_count, THRONG_AGENT_ID, stage->agents, sizeof *stage->agents,
                       NULL);
    qsort(stage->agents, (size_t)stage->agent_count, sizeof *stage->agents, by_index);
}

static throng_status load_into(throng_stage *fresh, buffer contents, throng_error *error)
{
    // No agent is saved in fewer bytes than this.
    enum { LEAST_AGENT_BYTES = 64 };
    span script = thg_io_world_file_tail(contents);
    if (!thg_io_stage_allocate(fresh) ||
        (!script.length && !thg_io_stage_reserve_agents(fresh, (int32_t)(contents.length / LEAST_AGENT_BYTES))))
        return NO_MEMORY(error);
    if (script.length) TRY(thg_io_stage_read_script(fresh, script, error));
    TRY(thg_io_copy_world_error(fresh->world, throng_world_load(fresh->world, contents.data, contents.length), error));
    if (!script.length) end_script(fresh);
    return THRONG_OK;
}

throng_status throng_stage_load(throng_stage *stage, const char *path, throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, path);
    buffer contents;
    TRY(thg_io_input_read(path, &contents, error));
    throng_stage fresh = {stage->scene, stage->world, stage->log, stage->seed};
    throng_status status = load_into(&fresh, contents, error);
    free(contents.data);
    thg_io_stage_free_script(status == THRONG_OK ? stage : &fresh);
    if (status == THRONG_OK) *stage = fresh;
    return thg_io_path_prefix_error(path, status, error);
}
