// Playing a recording.
#include "base/error.h"
#include "persist/recording/recorder.h"
#include "world/agent_fields.h"

#include <inttypes.h>

struct throng_replay {
    throng_world *world;
    const uint8_t *bytes;
    size_t first, next, end; // of the chunks that are whole
    throng_replay_info info;
    uint64_t agreed_step;     // the last that is known to be right
    bool is_spoilt;           // by a step that went without memory, until the next save is loaded
    LIST_OF(uint8_t) aligned; // a copy of the command in hand
};

typedef struct chunk {
    uint32_t kind;
    const uint8_t *contents;
    size_t size, end;
} chunk;

static chunk chunk_at(const throng_replay *self, size_t at)
{
    byte_stream head = {self->bytes + at, .size = CHUNK_HEADER_BYTES};
    chunk found = {(uint32_t)stream_number(&head, 0, 4), .contents = self->bytes + at + CHUNK_HEADER_BYTES};
    found.size = (size_t)stream_number(&head, 0, 4);
    found.end = at + CHUNK_HEADER_BYTES + found.size + CHUNK_CHECKSUM_BYTES;
    return found;
}

static bool ends_in_checksum(const uint8_t *bytes, size_t size, size_t checksum_bytes)
{
    uint64_t sum = fnv1a_checksum(bytes, size);
    return memcmp(bytes + size, &sum, checksum_bytes) == 0;
}

// Checks and counts the chunks, up to the last or to a cut.
static throng_status survey_chunks(throng_replay *self, size_t size, throng_error *error)
{
    throng_replay_info *info = &self->info;
    for (self->end = self->first; !info->whole && size - self->end >= CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES;) {
        chunk next = chunk_at(self, self->end);
        bool has_head = ends_in_checksum(self->bytes + self->end, 8, 4) && next.kind >= CHUNK_LOAD &&
                        next.kind <= CHUNK_END && (info->key_frames || next.kind == CHUNK_LOAD);
        if (has_head && next.size > size - self->end - CHUNK_HEADER_BYTES - CHUNK_CHECKSUM_BYTES) break;
        if (!has_head || !ends_in_checksum(next.contents, next.size, CHUNK_CHECKSUM_BYTES) ||
            (next.kind == CHUNK_HASH && next.size != sizeof(uint64_t)))
            return FAIL(error, THRONG_ERROR_FILE, "the recording is damaged at byte %zu, after %" PRId64 " steps",
                        self->end, info->steps);
        info->steps += next.kind == CHUNK_STEP;
        info->hashes += next.kind == CHUNK_HASH;
        info->key_frames += next.kind == CHUNK_LOAD || next.kind == CHUNK_KEY_FRAME;
        info->whole = next.kind == CHUNK_END;
        self->end = next.end;
    }
    return info->key_frames ? THRONG_OK
                            : FAIL(error, THRONG_ERROR_FILE,
                                   "the recording is cut off after %zu bytes, before its first save ends", size);
}

static bool holds(const command_array *array, size_t element_size, int64_t count)
{
    return array->element_size == element_size && array->count == count;
}

// Whether a command has the arrays that its public call would give it. A collider's def is pointed at them.
static bool arrays_fit(const command *read, void *arguments)
{
    const command_array *first = &read->arrays[0], *second = &read->arrays[1];
    throng_collider_def *def = arguments;
    const throng_tile_grid_def *grid = arguments;
    switch (read->kind->opcode) {
    case OP_STEP:
    case OP_ADVANCE: return false;
    case OP_SET_POINTS_OF_INTEREST:
    case OP_SPAWN: return first->element_size == sizeof(vec3);
    case OP_SET_VIEWS: return first->element_size == sizeof(throng_view);
    case OP_SET_TILES:
    case OP_LOAD_SURFACE: return first->element_size == 1;
    case OP_ORDER_AGENTS:
    case OP_DESPAWN: return first->element_size == sizeof(throng_agent_id);
    case OP_RELOCATE:
        return first->element_size == sizeof(throng_agent_id) && holds(second, sizeof(vec3), first->count);
    case OP_WRITE_AGENTS:
        return first->element_size == sizeof(throng_agent_id) &&
               holds(second, thg_agent_field_size(*(const throng_agent_field *)arguments), first->count);
    case OP_DAMAGE_AGENTS:
        return first->element_size == sizeof(throng_agent_id) &&
               (!second->name || holds(second, sizeof(float), first->count));
    case OP_ADD_TILE_GRID: return holds(first, 1, (int64_t)grid->columns * grid->rows);
    case OP_ADD_COLLIDER:
        if (def->shape == THRONG_SHAPE_HEIGHTFIELD) def->heights = first->elements.data;
        if (def->shape != THRONG_SHAPE_MESH)
            return !def->heights || holds(first, sizeof(float), (int64_t)def->columns * def->rows);
        def->vertices = first->elements.data;
        def->indices = second->elements.data;
        return holds(first, sizeof(vec3), def->vertex_count) &&
               holds(second, 3 * sizeof(uint32_t), def->triangle_count);
    default: return true;
    }
}

static bool read_command(archive *reader, command_kind *kind, command *read, void *arguments)
{
    uint32_t head[4] = {0};
    ARCHIVE(reader, head);
    *read = (command){kind, {head[1], head[2]}, .arguments = arguments, .is_in_metres = true};
    if (!thg_find_command_kind(head[0], kind) || head[3] != thg_recorded_arguments_size(read->kind)) return false;
    const throng_param_table *table = read->kind->table;
    if (table) throng_params_init(table, arguments, table->size);
    thg_archive_bytes(reader, arguments, head[3]);
    if (table && table->min_size) memcpy(arguments, &table->size, sizeof table->size);
    for (command_array *array = read->arrays; array < read->arrays + MAX_COMMAND_ARRAYS; array++) {
        size_t element_size = (size_t)thg_archive_count(reader, 0, sizeof(throng_view), 0);
        int32_t count = thg_archive_count(reader, 0, element_size ? INT32_MAX : 0, element_size);
        *array = (command_array){element_size ? "recorded" : NULL,
                                 {reader->bytes.source + reader->bytes.position, element_size},
                                 element_size,
                                 count,
                                 MEASURE_NONE};
        reader->bytes.position += (size_t)count * element_size;
    }
    return !archive_failed(reader) && arrays_fit(read, arguments);
}

static throng_status world_status(const throng_replay *self, throng_status status, throng_error *error)
{
    if (status > THRONG_PARTIAL && error) *error = self->world->error;
    return status > THRONG_PARTIAL ? status : THRONG_OK;
}

static throng_status play_command(throng_replay *self, chunk recorded, throng_error *error)
{
    throng_world *world = self->world;
    uint64_t arguments[MAX_ARGUMENTS_SIZE / sizeof(uint64_t)];
    if (recorded.size >= INT32_MAX || !LIST_RESERVE(&self->aligned, &world->heap, (int32_t)recorded.size + 1))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a recorded call");
    memcpy(self->aligned.items, recorded.contents, recorded.size);
    command_kind kind;
    command read;
    if (!read_command(&(archive){ARCHIVE_READ, .bytes = {self->aligned.items, .size = recorded.size}}, &kind, &read,
                      arguments))
        return FAIL(error, THRONG_ERROR_FILE, "the recording is damaged: a call after step %" PRIu64 " cannot be",
                    world->step_count);
    throng_status status = thg_command_run(world, &read);
    if (status <= THRONG_PARTIAL || status == THRONG_ERROR_MEMORY) return world_status(self, status, error);
    return FAIL(error, THRONG_ERROR_DIVERGED, "a call after step %" PRIu64 " was refused in the replay: %.400s",
                world->step_count, world->error.message);
}

static throng_status check_hash(throng_replay *self, chunk recorded, throng_error *error)
{
    uint64_t expected, step = self->world->step_count, agreed = self->agreed_step;
    memcpy(&expected, recorded.contents, sizeof expected);
    self->agreed_step = step;
    if (expected == throng_world_hash(self->world)) return THRONG_OK;
    if (step <= agreed + 1)
        return FAIL(error, THRONG_ERROR_DIVERGED, "the replay first differs from the recording at step %" PRIu64, step);
    return FAIL(error, THRONG_ERROR_DIVERGED,
                "the replay first differs from the recording in one of steps %" PRIu64 " to %" PRIu64
                "; a hash_interval of 1 would tell which",
                agreed + 1, step);
}

static throng_status load_save(throng_replay *self, chunk recorded, throng_error *error)
{
    TRY(world_status(self, throng_world_load(self->world, recorded.contents, recorded.size), error));
    self->agreed_step = self->world->step_count;
    self->is_spoilt = false;
    return THRONG_OK;
}

static throng_status play_step(throng_replay *self, throng_error *error)
{
    throng_status status = throng_world_step(self->world);
    if (status != THRONG_PARTIAL || !self->world->gameplay.out_of_memory) return world_status(self, status, error);
    self->is_spoilt = true;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for step %" PRIu64 " of the replay",
                self->world->step_count);
}

static throng_status play_chunk(throng_replay *self, throng_error *error)
{
    chunk next = chunk_at(self, self->next);
    throng_status status = THRONG_OK;
    if (next.kind == CHUNK_LOAD) status = load_save(self, next, error);
    if (next.kind == CHUNK_COMMAND) status = play_command(self, next, error);
    if (next.kind == CHUNK_STEP) status = play_step(self, error);
    if (next.kind == CHUNK_HASH) status = check_hash(self, next, error);
    // What was refused memory can be tried again.
    if (status == THRONG_ERROR_MEMORY) return status;
    self->next = next.end;
    self->info.position += next.kind == CHUNK_STEP;
    return status;
}

// Plays on until `position` steps have run, with the hash that follows them; after the last step, to the end.
static throng_status play_until(throng_replay *self, int64_t position, throng_error *error)
{
    while (self->next < self->end && (self->info.position < position || position == self->info.steps ||
                                      chunk_at(self, self->next).kind == CHUNK_HASH))
        TRY(play_chunk(self, error));
    return THRONG_OK;
}

throng_status throng_replay_step(throng_replay *replay, throng_error *error)
{
    REQUIRE(error, replay);
    if (replay->next == replay->end)
        return FAIL(error, THRONG_ERROR_NOT_FOUND, "the recording ends after %" PRId64 " steps", replay->info.steps);
    int64_t position = replay->info.position + (replay->info.position < replay->info.steps);
    return replay->is_spoilt ? throng_replay_seek(replay, position, error) : play_until(replay, position, error);
}

throng_status throng_replay_seek(throng_replay *replay, int64_t position, throng_error *error)
{
    REQUIRE(error, replay);
    if (position < 0 || position > replay->info.steps)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "position is %" PRId64 "; it must be from 0 to %" PRId64, position,
                    replay->info.steps);
    chunk save = chunk_at(replay, replay->first);
    int64_t saved_at = 0, steps = 0;
    for (size_t at = save.end; at < replay->end && steps <= position;) {
        chunk next = chunk_at(replay, at);
        at = next.end;
        steps += next.kind == CHUNK_STEP;
        // A jump after the step that is sought lies beyond it.
        if (next.kind != CHUNK_KEY_FRAME && !(next.kind == CHUNK_LOAD && steps < position)) continue;
        save = next;
        saved_at = steps;
    }
    if (replay->is_spoilt || replay->next < save.end || replay->info.position > position) {
        TRY(load_save(replay, save, error));
        replay->next = save.end;
        replay->info.position = saved_at;
    }
    return play_until(replay, position, error);
}

throng_status throng_replay_create(const throng_world_def *def, const void *bytes, size_t size, throng_replay **replay,
                                   throng_error *error)
{
    REQUIRE(error, replay);
    *replay = NULL;
    REQUIRE(error, bytes);
    throng_world_def own;
    TRY(thg_params_import(&thg_world_def_table, def, &own, error));
    own.capacity = 1;
    byte_stream header = {bytes, .size = size};
    TRY(thg_file_header_check(&header, &thg_recording_format, error));
    throng_replay opened = {.bytes = bytes, .first = header.position, .next = header.position};
    TRY(survey_chunks(&opened, size, error));
    TRY(throng_world_create(&own, &opened.world, error));
    throng_replay *self = thg_heap_allocate(&opened.world->heap, 1, sizeof *self);
    if (!self) {
        throng_world_destroy(opened.world);
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a replay");
    }
    *self = opened;
    throng_status status = play_chunk(self, error);
    if (status == THRONG_OK)
        *replay = self;
    else
        throng_replay_destroy(self);
    return status;
}

void throng_replay_destroy(throng_replay *replay)
{
    if (!replay) return;
    throng_world *world = replay->world;
    thg_heap_free(&world->heap, replay->aligned.items);
    thg_heap_free(&world->heap, replay);
    throng_world_destroy(world);
}

throng_world *throng_replay_world(const throng_replay *replay) { return replay ? replay->world : NULL; }

throng_status throng_replay_get_info(const throng_replay *replay, throng_replay_info *info, throng_error *error)
{
    REQUIRE(error, replay);
    return thg_params_export(&replay->info, sizeof *info, END_OF_FIELD(throng_replay_info, key_frames), info, error);
}
