// Writing a recording.
//
// A restore is recorded as a reference: the recorder gives each snapshot a slot when the game takes it, and a replay
// takes its own snapshots at the same moments. A replay that seeks starts from a key frame or a load, and so lacks the
// snapshots from before it. The recorder therefore empties the slots there, and the first restore of an older snapshot
// costs a save.
#include "persist/recording/recorder.h"

#include "base/error.h"
#include "persist/recording/chunks.h"
#include "persist/recording/command_codec.h"
#include "persist/save.h"
#include "world/rules.h"
#include "world/world.h"

#define OWNER throng_recording_def
static const throng_param recording_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(hash_interval, "steps", 30, 0, INT32_MAX,
            "Steps between hashes, which a replay checks itself against; 0 for none."),
    INT_ROW(key_frame_interval, "steps", 1800, 0, INT32_MAX,
            "Steps between saves, from which a replay can seek; 0 for none."),
    OPAQUE_ROW(reserved),
    OPAQUE_ROW(output),
};
const throng_param_table thg_recording_def_table = DEF_TABLE("recording_def", recording_rows, output, NULL);
#undef OWNER

typedef struct recorder {
    throng_recording_def def;
    uint64_t steps;
    chunk_buffer buffer;
    bool has_layout[OPCODE_LIMIT];          // Whether the layout of each opcode's arguments has been written.
    LIST_OF(const throng_snapshot *) slots; // The snapshot in each slot, or null.
    throng_error failure;                   // After a failure nothing more is written.
} recorder;

static void write_output(recorder *self, const void *bytes, size_t size)
{
    if (!self->def.output.write(bytes, size, self->def.output.context))
        thg_error_write(&self->failure, THRONG_ERROR_FILE, "the recording ended when its output failed");
}

// Returns a stream for a chunk's contents. It has no sink once the recording has failed.
static byte_stream begin_chunk(throng_world *world, size_t size)
{
    recorder *self = world->recorder;
    if (self->failure.status) return (byte_stream){0};
    if (size > MAX_CHUNK_CONTENTS)
        thg_error_write(&self->failure, THRONG_ERROR_LIMIT,
                        "the recording ended at a call or a save of more than 2 GiB");
    else if (!thg_chunk_buffer_reserve(&self->buffer, &world->heap, size + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES))
        thg_error_write(&self->failure, THRONG_ERROR_MEMORY, "the recording ended when it ran out of memory");
    return (byte_stream){.sink = self->failure.status ? NULL : self->buffer.bytes + CHUNK_HEADER_BYTES, .size = size};
}

// Frames and writes the chunk whose contents have been put into the stream from begin_chunk.
static void end_chunk(recorder *self, chunk_kind kind, const byte_stream *contents)
{
    if (!contents->sink) return;
    thg_chunk_frame(self->buffer.bytes, thg_recording_format.version, kind, (uint32_t)contents->size);
    write_output(self, self->buffer.bytes, contents->size + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES);
}

// Writes a chunk that holds one number of `size` bytes, or nothing if that is 0.
static void write_number_chunk(throng_world *world, chunk_kind kind, uint64_t number, size_t size)
{
    byte_stream contents = begin_chunk(world, size);
    stream_number(&contents, number, size);
    end_chunk(world->recorder, kind, &contents);
}

static void write_hash(throng_world *world)
{
    write_number_chunk(world, CHUNK_HASH, thg_world_hash(world), sizeof(uint64_t));
}

static void write_slot_chunk(throng_world *world, chunk_kind kind, int32_t slot)
{
    write_number_chunk(world, kind, (uint32_t)slot, sizeof(uint32_t));
}

static void write_save(throng_world *world, chunk_kind kind)
{
    byte_stream contents = begin_chunk(world, thg_world_save(world, NULL, 0));
    if (contents.sink) thg_world_save(world, contents.sink, contents.size);
    end_chunk(world->recorder, kind, &contents);
    if (kind != CHUNK_RESTORE_FROM_SAVE) world->recorder->slots.count = 0;
}

static void write_argument_layout(throng_world *world, const command_kind *kind)
{
    byte_stream counter = {0};
    thg_encode_argument_layout(&counter, kind);
    byte_stream contents = begin_chunk(world, counter.position);
    thg_encode_argument_layout(&contents, kind);
    end_chunk(world->recorder, CHUNK_ARGUMENT_LAYOUT, &contents);
    world->recorder->has_layout[kind->opcode] = true;
}

static void record_command(throng_world *world, const command *applied)
{
    const command_kind *kind = applied->kind;
    // Each step that these two run is recorded by itself, so a replay does not depend on the pacing of frames.
    if (kind->opcode == OP_STEP || kind->opcode == OP_ADVANCE) return;
    if (kind->table && !world->recorder->has_layout[kind->opcode]) write_argument_layout(world, kind);
    byte_stream counter = {0};
    thg_encode_command(&counter, applied);
    byte_stream contents = begin_chunk(world, counter.position);
    thg_encode_command(&contents, applied);
    end_chunk(world->recorder, CHUNK_COMMAND, &contents);
}

// Whether something that recurs every `interval` steps is due. An interval of 0 means never.
static bool is_due(const recorder *self, int32_t interval) { return interval && self->steps % (uint64_t)interval == 0; }

static void record_step(throng_world *world)
{
    recorder *self = world->recorder;
    write_number_chunk(world, CHUNK_STEP, 0, 0);
    self->steps++;
    if (is_due(self, self->def.hash_interval)) write_hash(world);
    if (is_due(self, self->def.key_frame_interval)) write_save(world, CHUNK_KEY_FRAME);
}

// Returns the first slot that holds `snapshot`, which may be null to find an empty one; or -1.
static int32_t find_slot(const recorder *self, const throng_snapshot *snapshot)
{
    for (int32_t slot = 0; slot < self->slots.count; slot++)
        if (self->slots.items[slot] == snapshot) return slot;
    return -1;
}

static void record_snapshot(throng_world *world, const throng_snapshot *snapshot)
{
    recorder *self = world->recorder;
    int32_t slot = find_slot(self, snapshot);
    if (slot < 0) slot = find_slot(self, NULL);
    if (slot < 0) {
        // A snapshot that gets no slot, for lack of memory, is recorded as a save if it is ever restored.
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        if (!LIST_RESERVE(&self->slots, &world->heap, 1)) return;
        slot = self->slots.count++;
    }
    self->slots.items[slot] = snapshot;
    write_slot_chunk(world, CHUNK_TAKE_SNAPSHOT, slot);
}

static void record_snapshot_destruction(throng_world *world, const throng_snapshot *snapshot)
{
    int32_t slot = find_slot(world->recorder, snapshot);
    if (slot < 0) return;
    world->recorder->slots.items[slot] = NULL;
    write_slot_chunk(world, CHUNK_DESTROY_SNAPSHOT, slot);
}

static void record_restore_or_load(throng_world *world, const throng_snapshot *snapshot)
{
    int32_t slot = snapshot ? find_slot(world->recorder, snapshot) : -1;
    if (slot >= 0) {
        write_slot_chunk(world, CHUNK_RESTORE, slot);
        return;
    }
    write_save(world, snapshot ? CHUNK_RESTORE_FROM_SAVE : CHUNK_LOAD);
    // The world now equals the snapshot, so a replay can take its own copy here for the next restore.
    if (snapshot) record_snapshot(world, snapshot);
}

static const world_observer recorder_observer = {
    .command_applied = record_command,
    .step_ended = record_step,
    .snapshot_taken = record_snapshot,
    .snapshot_destroyed = record_snapshot_destruction,
    .state_replaced = record_restore_or_load,
};

void thg_recorder_destroy(throng_world *world)
{
    recorder *self = world->recorder;
    if (!self) return;
    thg_heap_free(&world->heap, self->buffer.bytes);
    thg_heap_free(&world->heap, self->slots.items);
    thg_heap_free(&world->heap, self);
    world->recorder = NULL;
    world->observers[OBSERVER_RECORDER] = NULL;
}

// Frees the recorder, and reports its failure, if it had one, as the world's error.
static throng_status end_recording(throng_world *world)
{
    throng_status status = world->recorder->failure.status;
    if (status != THRONG_OK) world->error = world->recorder->failure;
    thg_recorder_destroy(world);
    return status;
}

throng_status thg_recorder_start(throng_world *world, const throng_recording_def *def)
{
    throng_recording_def full;
    TRY(thg_params_import(&thg_recording_def_table, def, &full, &world->error));
    REQUIRE(&world->error, def->output.write);
    if (world->recorder) return FAIL(&world->error, THRONG_ERROR_STATE, "the world is recording already");
    recorder *self = world->recorder = thg_heap_allocate(&world->heap, 1, sizeof *self);
    if (!self) return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for a recording");
    self->def = full;
    world->observers[OBSERVER_RECORDER] = &recorder_observer;
    uint8_t header[RECORDING_HEADER_BYTES];
    thg_file_header_write(&(byte_stream){.sink = header, .size = sizeof header}, &thg_recording_format);
    write_output(self, header, sizeof header);
    write_number_chunk(world, CHUNK_RULES, THG_RULES_VERSION, sizeof(uint32_t));
    write_save(world, CHUNK_LOAD);
    return self->failure.status ? end_recording(world) : THRONG_OK;
}

throng_status thg_recorder_stop(throng_world *world)
{
    if (!world->recorder) return FAIL(&world->error, THRONG_ERROR_STATE, "the world is not recording");
    write_hash(world);
    write_number_chunk(world, CHUNK_END, 0, 0);
    return end_recording(world);
}
