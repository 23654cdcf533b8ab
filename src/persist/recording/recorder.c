// Writing a recording.
#include "persist/recording/recorder.h"
#include "base/error.h"
#include "gameplay/tables.h"

const file_format thg_recording_format = {"THRONGRC", 1, "recording"};

#define OWNER throng_recording_def
static const throng_param recording_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(hash_interval, "steps", 30, 0, INT32_MAX,
            "Between hashes, by which a replay knows that it is right; 0 for none."),
    INT_ROW(key_frame_interval, "steps", 1800, 0, INT32_MAX,
            "Between saves, from which a replay can seek; 0 for none."),
    OPAQUE_ROW(reserved),
    OPAQUE_ROW(output),
};
const throng_param_table thg_recording_def_table = DEF_TABLE("recording_def", recording_rows, output, NULL);
#undef OWNER

DEFINE_INIT(recording_def)

typedef struct recorder {
    throng_recording_def def;
    uint64_t steps;
    uint8_t *chunk;
    int32_t room;
    throng_error failure; // after which nothing more is written
} recorder;

// Returns where the contents go, or null after a failure.
static uint8_t *begin_chunk(throng_world *world, size_t size)
{
    recorder *self = world->recorder;
    if (self->failure.status) return NULL;
    if (size > INT32_MAX - CHUNK_HEADER_BYTES - CHUNK_CHECKSUM_BYTES)
        thg_error_write(&self->failure, THRONG_ERROR_LIMIT,
                        "the recording ended at a call or a save of more than 2 GiB");
    else if (!thg_heap_grow(&world->heap, &self->chunk, &self->room,
                            (int32_t)size + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES, 1))
        thg_error_write(&self->failure, THRONG_ERROR_MEMORY, "the recording ended when it ran out of memory");
    return self->failure.status ? NULL : self->chunk + CHUNK_HEADER_BYTES;
}

static void emit(recorder *self, const void *bytes, size_t size)
{
    if (!self->def.output.write(bytes, size, self->def.output.context))
        thg_error_write(&self->failure, THRONG_ERROR_FILE, "the recording ended when its output failed");
}

static void end_chunk(recorder *self, chunk_kind kind, size_t size)
{
    byte_stream stream = {.sink = self->chunk, .size = (size_t)self->room};
    stream_number(&stream, kind, 4);
    stream_number(&stream, size, 4);
    stream_number(&stream, fnv1a_checksum(self->chunk, stream.position), 4);
    stream.position += size;
    stream_number(&stream, fnv1a_checksum(self->chunk + CHUNK_HEADER_BYTES, size), CHUNK_CHECKSUM_BYTES);
    emit(self, self->chunk, stream.position);
}

static void record_bytes(throng_world *world, chunk_kind kind, const void *bytes, size_t size)
{
    uint8_t *contents = begin_chunk(world, size);
    if (!contents) return;
    if (size) memcpy(contents, bytes, size);
    end_chunk(world->recorder, kind, size);
}

static void record_hash(throng_world *world)
{
    record_bytes(world, CHUNK_HASH, &(uint64_t){throng_world_hash(world)}, sizeof(uint64_t));
}

static void record_save(throng_world *world, chunk_kind kind)
{
    size_t size = 0;
    throng_world_save(world, NULL, 0, &size, NULL);
    uint8_t *contents = begin_chunk(world, size);
    if (!contents) return;
    throng_world_save(world, contents, size, &size, NULL);
    end_chunk(world->recorder, kind, size);
}

static void record_load(throng_world *world, const throng_snapshot *snapshot)
{
    (void)snapshot;
    record_save(world, CHUNK_LOAD);
}

static void record_step(throng_world *world)
{
    recorder *self = world->recorder;
    record_bytes(world, CHUNK_STEP, NULL, 0);
    self->steps++;
    if (self->def.hash_interval && self->steps % (uint64_t)self->def.hash_interval == 0) record_hash(world);
    if (self->def.key_frame_interval && self->steps % (uint64_t)self->def.key_frame_interval == 0)
        record_save(world, CHUNK_KEY_FRAME);
}

size_t thg_recorded_arguments_size(const command_kind *kind)
{
    if (kind->opcode == OP_ADD_COLLIDER) return END_OF_FIELD(throng_collider_def, user_data);
    if (kind->opcode == OP_BAKE) return END_OF_FIELD(throng_bake_def, max);
    // The monitor is the world's own.
    if (kind->opcode == OP_SET_SETTINGS) return offsetof(throng_settings, handle_monitor);
    return kind->table ? kind->table->size : 0;
}

// A collider's arrays are behind its def's pointers.
static command with_plain_arrays(const command *done)
{
    command plain = *done;
    const throng_collider_def *def = done->kind->opcode == OP_ADD_COLLIDER ? done->arguments : NULL;
    if (def && def->vertices) {
        plain.arrays[0] =
            position_array(def->vertices, def->vertex_stride ? def->vertex_stride : sizeof(vec3), def->vertex_count);
        plain.arrays[1] = (command_array){
            "indices", {def->indices, 3 * sizeof(uint32_t)}, 3 * sizeof(uint32_t), def->triangle_count, MEASURE_NONE};
    }
    if (def && def->heights)
        plain.arrays[0] = (command_array){
            "heights", {def->heights, sizeof(float)}, sizeof(float), def->columns * def->rows, MEASURE_NONE};
    return plain;
}

static size_t write_command(const command *plain, void *bytes, size_t size)
{
    archive writer = {ARCHIVE_WRITE, .bytes = {.sink = bytes, .size = size}};
    const uint32_t head[] = {plain->kind->opcode, plain->subject.index, plain->subject.generation,
                             (uint32_t)thg_recorded_arguments_size(plain->kind)};
    thg_archive_bytes(&writer, (void *)head, sizeof head);
    // A def's own size differs between platforms.
    size_t skipped = plain->kind->table && plain->kind->table->min_size ? sizeof(uint32_t) : 0;
    thg_archive_bytes(&writer, &(uint32_t){0}, skipped);
    if (plain->arguments) thg_archive_bytes(&writer, (char *)plain->arguments + skipped, head[3] - skipped);
    for (const command_array *array = plain->arrays; array < plain->arrays + MAX_COMMAND_ARRAYS; array++) {
        int32_t count = array->name ? array->count : 0;
        thg_archive_count(&writer, array->name ? (int32_t)array->element_size : 0, INT32_MAX, 0);
        thg_archive_count(&writer, count, INT32_MAX, 0);
        for (int32_t i = 0; i < count; i++)
            thg_archive_bytes(&writer, (char *)array->elements.data + (size_t)i * array->elements.stride,
                              array->element_size);
    }
    return writer.bytes.position;
}

static void record_command(throng_world *world, const command *done)
{
    // Their steps record themselves, so a replay does not depend on the pacing of frames.
    if (done->kind->opcode == OP_STEP || done->kind->opcode == OP_ADVANCE) return;
    const command plain = with_plain_arrays(done);
    size_t size = write_command(&plain, NULL, 0);
    uint8_t *contents = begin_chunk(world, size);
    if (contents) end_chunk(world->recorder, CHUNK_COMMAND, write_command(&plain, contents, size));
}

static const world_observer recorder_observer = {
    .command_applied = record_command, .step_ended = record_step, .state_replaced = record_load};

void thg_recorder_destroy(throng_world *world)
{
    world->observers[OBSERVER_RECORDER] = NULL;
    if (world->recorder) thg_heap_free(&world->heap, world->recorder->chunk);
    thg_heap_free(&world->heap, world->recorder);
    world->recorder = NULL;
}

// Passes on the recorder's failure, if any.
static throng_status end_recording(throng_world *world)
{
    throng_status status = world->recorder->failure.status;
    if (status != THRONG_OK) world->error = world->recorder->failure;
    thg_recorder_destroy(world);
    return status;
}

throng_status throng_world_start_recording(throng_world *world, const throng_recording_def *def)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_recording_def full;
    TRY(thg_params_import(&thg_recording_def_table, def, &full, &world->error));
    REQUIRE(&world->error, def->output.write);
    if (world->recorder) return FAIL(&world->error, THRONG_ERROR_STATE, "the world is recording already");
    recorder *self = world->recorder = thg_heap_allocate(&world->heap, 1, sizeof *self);
    if (!self) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for a recording");
    self->def = full;
    uint8_t header[12];
    thg_file_header_write(&(byte_stream){.sink = header, .size = sizeof header}, &thg_recording_format);
    emit(self, header, sizeof header);
    record_load(world, NULL);
    world->observers[OBSERVER_RECORDER] = &recorder_observer;
    return self->failure.status ? end_recording(world) : THRONG_OK;
}

throng_status throng_world_stop_recording(throng_world *world)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    if (!world->recorder) return FAIL(&world->error, THRONG_ERROR_STATE, "the world is not recording");
    record_hash(world);
    record_bytes(world, CHUNK_END, NULL, 0);
    return end_recording(world);
}
