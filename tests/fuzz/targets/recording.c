// Recordings, past the checksums of their chunks.
#include "persist/recording/recorder.h"

#include "fuzz/fuzz.h"
#include "support/monkey.h"

FUZZ_NUMBERS

enum { HEADER_BYTES = 12, MOST_STEPS = 20 };

void fuzz_sow(void)
{
    for (dice seed = 0; seed < 12; seed++) {
        throng_world *world = fuzz_world();
        bytes tape = {0};
        throng_recording_def def = recording_to(&tape);
        def.hash_interval = 4;
        fuzz_require(throng_world_start_recording(world, &def));
        fuzz_require(throng_world_reserve(world, MONKEY_CAPACITY / 4));
        for (monkey ape = {seed << 32, .seldom_steps = true}; ape.calls < 50;) monkey_call(&ape, world);
        fuzz_require(throng_world_stop_recording(world));
        fuzz_seed_bytes(tape);
        throng_world_destroy(world);
    }
}

static void seal_chunks(uint8_t *data, size_t size)
{
    for (size_t at = HEADER_BYTES; at + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES <= size;) {
        uint32_t head[2];
        memcpy(head, data + at, sizeof head);
        memcpy(data + at + sizeof head, &(uint64_t){fnv1a_checksum(data + at, sizeof head)}, sizeof(uint32_t));
        at += CHUNK_HEADER_BYTES;
        if (head[1] > size - at - CHUNK_CHECKSUM_BYTES) return;
        if (head[0] == CHUNK_LOAD || head[0] == CHUNK_KEY_FRAME) fuzz_seal(data + at, head[1]);
        memcpy(data + at + head[1], &(uint64_t){fnv1a_checksum(data + at, head[1])}, CHUNK_CHECKSUM_BYTES);
        at += head[1] + CHUNK_CHECKSUM_BYTES;
    }
}

void fuzz_try(uint8_t *data, size_t size)
{
    throng_world_def def = fuzz_world_def();
    throng_replay *replay;
    seal_chunks(data, size);
    if (throng_replay_create(&def, data, size, &replay, NULL) != THRONG_OK) return;
    // A refused call or a wrong hash does not end a replay.
    for (int step = 0; step < MOST_STEPS; step++) throng_replay_step(replay, NULL);
    fuzz_use_world(throng_replay_world(replay));
    throng_replay_seek(replay, 1, NULL);
    throng_replay_destroy(replay);
}
