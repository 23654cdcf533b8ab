// Playing a recording. A replay holds one chunk at a time, and no more snapshots than the recorded game held.
//
// Under the rules that it was made with, a recording must repeat exactly: a wrong hash or a refused call is an error.
// Under other rules the world drifts, so the replay ignores hashes, skips refused calls and loads each key frame.
#include "persist/recording/replay.h"

#include "base/error.h"
#include "persist/recording/command_codec.h"
#include "persist/recording/seek_index.h"
#include "persist/save.h"
#include "persist/snapshot.h"
#include "world/rules.h"
#include "world/world.h"

#include <inttypes.h>

// The replay's copy of one of the game's snapshots.
typedef struct snapshot_slot {
    throng_snapshot *snapshot; // Null while the slot is empty.
    uint64_t verified_step;    // The replay's, when it took the snapshot.
} snapshot_slot;

struct throng_replay {
    throng_world *world;
    chunk_reader reader;
    command_decoder decoder;
    seek_index index;
    uint64_t next_offset, end_offset; // Of the next chunk to play, and of the end of the last whole chunk.
    throng_replay_info info;
    uint64_t verified_step; // The last step of the world that is known to match the recording.
    bool needs_reload;      // Whether a step ran out of memory, which leaves the world wrong until a save is loaded.
    LIST_OF(snapshot_slot) slots;
};

// The contents of the chunk that the reader read last.
static byte_stream contents_of(const throng_replay *self, chunk last)
{
    return (byte_stream){self->reader.buffer.bytes, .size = last.size};
}

// The contents of the chunk that the reader read last, which are one number.
static uint64_t number_in(const throng_replay *self, chunk last)
{
    byte_stream contents = contents_of(self, last);
    return stream_number(&contents, 0, last.size);
}

// Whether a chunk may lie where it does. The rules come first, from format 2 on, and then a load.
static bool is_in_order(const throng_replay *self, chunk next)
{
    if (self->reader.format > 1 && next.offset == RECORDING_HEADER_BYTES) return next.kind == CHUNK_RULES;
    return self->info.key_frames ? next.kind != CHUNK_RULES : next.kind == CHUNK_LOAD;
}

// Checks one chunk while the recording is being opened, and notes what playing and seeking will need of it.
static chunk_result scan_chunk(throng_replay *self, chunk next)
{
    throng_replay_info *info = &self->info;
    chunk_result result = is_in_order(self, next) ? thg_chunk_read_contents(&self->reader, next) : CHUNK_IS_DAMAGED;
    if (result != CHUNK_IS_GOOD) return result;
    if (next.kind == CHUNK_ARGUMENT_LAYOUT) {
        throng_status status = thg_decode_argument_layout(&self->decoder, contents_of(self, next));
        if (status != THRONG_OK) return status == THRONG_ERROR_MEMORY ? CHUNK_NEEDS_MEMORY : CHUNK_IS_DAMAGED;
    }
    if (next.kind == CHUNK_RULES) info->rules_version = (uint32_t)number_in(self, next);
    if (is_seek_point(next.kind)) thg_seek_index_add(&self->index, (seek_point){next, info->steps});
    info->steps += next.kind == CHUNK_STEP;
    info->hashes += next.kind == CHUNK_HASH;
    info->key_frames += is_seek_point(next.kind) || next.kind == CHUNK_RESTORE_FROM_SAVE;
    info->whole = next.kind == CHUNK_END;
    self->end_offset = next.end;
    return CHUNK_IS_GOOD;
}

// Checks and counts the chunks, up to the last one or to a cut.
static throng_status scan_recording(throng_replay *self, throng_error *error)
{
    // Format 1 was written only under the first rules.
    self->info.rules_version = 1;
    self->end_offset = RECORDING_HEADER_BYTES;
    while (!self->info.whole) {
        chunk next;
        chunk_result result = thg_chunk_read_header(&self->reader, self->end_offset, &next);
        if (result == CHUNK_IS_CUT_OFF) break;
        if (result == CHUNK_IS_GOOD) result = scan_chunk(self, next);
        TRY(thg_chunk_status(result, self->end_offset, self->info.steps, error));
    }
    self->info.checks_hashes = self->info.rules_version == THG_RULES_VERSION;
    if (self->info.key_frames) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_FILE,
                "the recording is cut off after %" PRIu64 " bytes, before its first save ends",
                self->reader.source.size);
}

// Passes on the failure of a call on the replay's world. A call that was partly done counts as done.
static throng_status report_world_status(const throng_replay *self, throng_status status, throng_error *error)
{
    if (status <= THRONG_PARTIAL) return THRONG_OK;
    if (error) *error = self->world->error;
    return status;
}

static throng_status play_command(throng_replay *self, chunk recorded, throng_error *error)
{
    throng_world *world = self->world;
    decoded_command decoded;
    throng_status status = thg_decode_command(&self->decoder, contents_of(self, recorded), &decoded);
    if (status == THRONG_ERROR_MEMORY) return FAIL(error, status, "out of memory for a recorded call");
    if (status == THRONG_ERROR_FILE)
        return FAIL(error, status, "the recording is damaged: a call after step %" PRIu64 " cannot be",
                    world->step_count);
    const bool is_known = status == THRONG_OK;
    if (is_known) status = thg_command_run(world, &decoded.command);
    if (status <= THRONG_PARTIAL || status == THRONG_ERROR_MEMORY) return report_world_status(self, status, error);
    if (!self->info.checks_hashes) {
        self->info.skipped_calls++;
        return THRONG_OK;
    }
    if (!is_known)
        return FAIL(error, status, "a call after step %" PRIu64 " needs a later version of Throng", world->step_count);
    return FAIL(error, THRONG_ERROR_DIVERGED, "a call after step %" PRIu64 " was refused in the replay: %.400s",
                world->step_count, world->error.message);
}

static throng_status check_hash(throng_replay *self, uint64_t expected, throng_error *error)
{
    const uint64_t step = self->world->step_count, verified = self->verified_step;
    self->verified_step = step;
    if (expected == thg_world_hash(self->world)) return THRONG_OK;
    if (step <= verified + 1)
        return FAIL(error, THRONG_ERROR_DIVERGED, "the replay first differs from the recording at step %" PRIu64, step);
    return FAIL(error, THRONG_ERROR_DIVERGED,
                "the replay first differs from the recording in one of steps %" PRIu64 " to %" PRIu64
                "; a hash_interval of 1 would tell which",
                verified + 1, step);
}

static throng_status play_step(throng_replay *self, throng_error *error)
{
    throng_status status = thg_command_run(self->world, &(command){.kind = &thg_step_command});
    if (status != THRONG_PARTIAL || !self->world->gameplay.out_of_memory)
        return report_world_status(self, status, error);
    self->needs_reload = true;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for step %" PRIu64 " of the replay",
                self->world->step_count);
}

static void empty_slot(snapshot_slot *slot)
{
    if (slot->snapshot) thg_snapshot_destroy(slot->snapshot);
    slot->snapshot = NULL;
}

static void empty_all_slots(throng_replay *self)
{
    while (self->slots.count) empty_slot(&self->slots.items[--self->slots.count]);
}

// Takes, restores or destroys the snapshot in a slot.
static throng_status play_slot_chunk(throng_replay *self, chunk recorded, throng_error *error)
{
    const uint64_t number = number_in(self, recorded);
    const bool takes = recorded.kind == CHUNK_TAKE_SNAPSHOT;
    // The recorder numbers its slots without gaps.
    if (takes && number == (uint64_t)self->slots.count) {
        if (!LIST_RESERVE(&self->slots, &self->world->heap, 1))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a snapshot");
        self->slots.count++;
    }
    snapshot_slot *slot = number < (uint64_t)self->slots.count ? &self->slots.items[number] : NULL;
    if (!slot || (!takes && !slot->snapshot))
        return thg_chunk_status(CHUNK_IS_DAMAGED, recorded.offset, self->info.position, error);
    if (takes) {
        TRY(report_world_status(self, thg_world_snapshot(self->world, &slot->snapshot), error));
        slot->verified_step = self->verified_step;
    } else if (recorded.kind == CHUNK_RESTORE) {
        TRY(report_world_status(self, thg_world_restore(self->world, slot->snapshot), error));
        self->verified_step = slot->verified_step;
    } else {
        empty_slot(slot);
    }
    return THRONG_OK;
}

static throng_status read_contents(throng_replay *self, chunk wanted, int64_t position, throng_error *error)
{
    return thg_chunk_status(thg_chunk_read_contents(&self->reader, wanted), wanted.offset, position, error);
}

// Loads the save in the chunk that the reader read last.
static throng_status load_save(throng_replay *self, chunk save, throng_error *error)
{
    TRY(report_world_status(self, thg_world_load(self->world, self->reader.buffer.bytes, save.size), error));
    if (is_seek_point(save.kind)) empty_all_slots(self);
    self->verified_step = self->world->step_count;
    self->needs_reload = false;
    return THRONG_OK;
}

// Whether playing a chunk takes its contents. Those of the others stay unread, which saves reading each key frame.
static bool needs_contents(const throng_replay *self, chunk_kind kind)
{
    if (kind == CHUNK_HASH) return self->info.checks_hashes;
    if (kind == CHUNK_KEY_FRAME) return !self->info.checks_hashes;
    return kind != CHUNK_STEP && kind != CHUNK_END && kind != CHUNK_RULES && kind != CHUNK_ARGUMENT_LAYOUT;
}

static throng_status apply_chunk(throng_replay *self, chunk next, throng_error *error)
{
    switch (next.kind) {
    case CHUNK_COMMAND: return play_command(self, next, error);
    case CHUNK_STEP: return play_step(self, error);
    case CHUNK_HASH: return self->info.checks_hashes ? check_hash(self, number_in(self, next), error) : THRONG_OK;
    case CHUNK_LOAD:
    case CHUNK_RESTORE_FROM_SAVE: return load_save(self, next, error);
    case CHUNK_KEY_FRAME:
        if (!self->info.checks_hashes) return load_save(self, next, error);
        empty_all_slots(self);
        return THRONG_OK;
    case CHUNK_TAKE_SNAPSHOT:
    case CHUNK_DESTROY_SNAPSHOT:
    case CHUNK_RESTORE: return play_slot_chunk(self, next, error);
    default: return THRONG_OK;
    }
}

// Plays the next chunk, and moves past it. A chunk that could not be read, or was refused memory, stays the next one,
// so that the caller can try again.
static throng_status play_chunk(throng_replay *self, chunk next, throng_error *error)
{
    if (needs_contents(self, next.kind)) TRY(read_contents(self, next, self->info.position, error));
    throng_status status = apply_chunk(self, next, error);
    if (status == THRONG_ERROR_MEMORY) return status;
    self->next_offset = next.end;
    self->info.position += next.kind == CHUNK_STEP;
    return status;
}

// Plays until `position` steps have run, with the hash and the key frame that follow the last of them. If that is the
// recording's last step, it plays to the end.
static throng_status play_until(throng_replay *self, int64_t position, throng_error *error)
{
    while (self->next_offset < self->end_offset) {
        chunk next;
        TRY(thg_chunk_status(thg_chunk_read_header(&self->reader, self->next_offset, &next), self->next_offset,
                             self->info.position, error));
        const bool ends_step = next.kind == CHUNK_HASH || next.kind == CHUNK_KEY_FRAME;
        if (self->info.position >= position && position != self->info.steps && !ends_step) break;
        TRY(play_chunk(self, next, error));
    }
    return THRONG_OK;
}

static throng_status start_from(throng_replay *self, seek_point point, throng_error *error)
{
    TRY(read_contents(self, point.save, point.position, error));
    TRY(load_save(self, point.save, error));
    self->next_offset = point.save.end;
    self->info.position = point.position;
    return THRONG_OK;
}

throng_status thg_replay_step(throng_replay *replay, throng_error *error)
{
    if (replay->next_offset >= replay->end_offset)
        return FAIL(error, THRONG_ERROR_NOT_FOUND, "the recording ends after %" PRId64 " steps", replay->info.steps);
    int64_t position = replay->info.position + (replay->info.position < replay->info.steps);
    return replay->needs_reload ? thg_replay_seek(replay, position, error) : play_until(replay, position, error);
}

throng_status thg_replay_seek(throng_replay *replay, int64_t position, throng_error *error)
{
    if (position < 0 || position > replay->info.steps)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "position is %" PRId64 "; it must be from 0 to %" PRId64, position,
                    replay->info.steps);
    seek_point point;
    TRY(thg_seek_index_find(&replay->index, &replay->reader, replay->end_offset, position, &point, error));
    if (replay->needs_reload || replay->next_offset < point.save.end || replay->info.position > position)
        TRY(start_from(replay, point, error));
    return play_until(replay, position, error);
}

static void free_replay(throng_replay *self)
{
    heap *heap = &self->world->heap;
    empty_all_slots(self);
    thg_heap_free(heap, self->slots.items);
    thg_command_decoder_destroy(&self->decoder);
    thg_chunk_reader_close(&self->reader);
    thg_heap_free(heap, self);
}

throng_status thg_replay_open(throng_world *world, recording_source source, throng_replay **replay, throng_error *error)
{
    chunk_reader reader;
    TRY(thg_chunk_reader_open(&reader, source, &world->heap, error));
    throng_replay *self = thg_heap_allocate(&world->heap, 1, sizeof *self);
    if (!self) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a replay");
    self->world = world;
    self->reader = reader;
    self->decoder.heap = &world->heap;
    self->decoder.format = reader.format;
    throng_status status = scan_recording(self, error);
    if (status == THRONG_OK) status = start_from(self, self->index.points[0], error);
    if (status == THRONG_OK)
        *replay = self;
    else
        free_replay(self);
    return status;
}

void thg_replay_close(throng_replay *replay)
{
    const throng_read_hook hook = replay->reader.source.hook;
    free_replay(replay);
    if (hook.close) hook.close(hook.context);
}

throng_world *thg_replay_world(const throng_replay *replay) { return replay->world; }

const throng_replay_info *thg_replay_info(const throng_replay *replay) { return &replay->info; }
