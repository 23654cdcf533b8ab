// Recordings: a header, and then chunks. Each has its kind and its length in 4 bytes each, the low half of a checksum
// of those two, its contents, and a checksum of them. See docs/snapshots.md.
#ifndef THRONG_PERSIST_RECORDING_RECORDER_H
#define THRONG_PERSIST_RECORDING_RECORDER_H

#include "base/serialize/envelope.h"
#include "world/command.h"
#include "world/world.h"

extern const file_format thg_recording_format;

typedef enum chunk_kind {
    CHUNK_LOAD = 1,      // a saved world, which a replay must load
    CHUNK_KEY_FRAME = 2, // one that it may
    CHUNK_COMMAND = 3,
    CHUNK_STEP = 4,
    CHUNK_HASH = 5,
    CHUNK_END = 6,
} chunk_kind;

enum { CHUNK_HEADER_BYTES = 12, CHUNK_CHECKSUM_BYTES = 8 };

// How many bytes of a command's arguments are recorded: all that come before its pointers.
size_t thg_recorded_arguments_size(const command_kind *kind);

// Ends a recording, if there is one, with no last chunk.
void thg_recorder_destroy(throng_world *world);

#endif
