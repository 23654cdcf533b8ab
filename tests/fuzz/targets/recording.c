// Recordings of both formats, past the checksums of their chunks.
#include "fuzz/fuzz.h"
#include "persist/recording/chunks.h"
#include "support/monkey.h"

FUZZ_NUMBERS

enum { FORMAT_AT = 8, MAX_STEPS = 20 };

// Mends the checksums of every whole chunk, and of the saves in them.
static void seal_chunks(uint8_t *data, size_t size)
{
    for (size_t at = RECORDING_HEADER_BYTES; at + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES <= size;) {
        uint32_t kind, length;
        memcpy(&kind, data + at, sizeof kind);
        memcpy(&length, data + at + sizeof kind, sizeof length);
        if (length > size - at - CHUNK_HEADER_BYTES - CHUNK_CHECKSUM_BYTES) return;
        if (kind == CHUNK_LOAD || kind == CHUNK_KEY_FRAME || kind == CHUNK_RESTORE_FROM_SAVE)
            fuzz_seal(data + at + CHUNK_HEADER_BYTES, length);
        thg_chunk_frame(data + at, data[FORMAT_AT], (chunk_kind)kind, length);
        at += (size_t)length + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES;
    }
}

// Records a monkey's calls, with a rollback. Some seeds have key frames, and some claim to be from other rules.
static bytes record_monkey(dice seed)
{
    throng_world *world = fuzz_world();
    throng_snapshot *snapshot = NULL;
    bytes tape = {0};
    throng_recording_def def = recording_to(&tape);
    def.hash_interval = 4;
    def.key_frame_interval = seed % 4 < 2 ? 0 : 5;
    fuzz_require(throng_world_start_recording(world, &def));
    fuzz_require(throng_world_reserve(world, MONKEY_CAPACITY / 4));
    for (monkey ape = {seed << 32, .seldom_steps = true}; ape.calls < 50;) {
        monkey_call(&ape, world);
        if (ape.calls % 20 == 10) fuzz_require(throng_world_snapshot(world, &snapshot));
        if (ape.calls % 20 == 15) fuzz_require(throng_world_restore(world, snapshot));
    }
    throng_snapshot_destroy(snapshot);
    fuzz_require(throng_world_stop_recording(world));
    throng_world_destroy(world);
    // The first chunk holds the rules' version. fuzz_try mends its checksum.
    tape.data[RECORDING_HEADER_BYTES + CHUNK_HEADER_BYTES] += (uint8_t)(seed % 2);
    return tape;
}

void fuzz_sow(void)
{
    for (dice seed = 0; seed < 12; seed++) fuzz_seed_bytes(record_monkey(seed));
    // Nothing writes format 1 any more.
    fuzz_seed_bytes(bytes_of_file("tests/stored/fixtures/1.recording"));
    fuzz_seed_bytes(bytes_of_file("tests/stored/fixtures/1.every-call.recording"));
}

void fuzz_try(uint8_t *data, size_t size)
{
    throng_world_def def = fuzz_world_def();
    throng_replay *replay;
    seal_chunks(data, size);
    if (throng_replay_create(&def, data, size, &replay, NULL) != THRONG_OK) return;
    // A refused call or a wrong hash does not end a replay.
    for (int step = 0; step < MAX_STEPS; step++) throng_replay_step(replay, NULL);
    fuzz_use_world(throng_replay_world(replay));
    throng_replay_seek(replay, 1, NULL);
    throng_replay_destroy(replay);
}
