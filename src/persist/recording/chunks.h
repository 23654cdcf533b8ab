// The framing of a recording: a file header, and then chunks. A chunk is its kind and its length in 4 bytes each, the
// low half of a checksum of those two, its contents, and a checksum of them. docs/snapshots.md gives the formats.
#ifndef THRONG_PERSIST_RECORDING_CHUNKS_H
#define THRONG_PERSIST_RECORDING_CHUNKS_H

#include "base/memory.h"
#include "base/serialize/envelope.h"
#include "throng/snapshot.h"

extern const file_format thg_recording_format;

// Files hold these values. A slot is the number by which a recording names one of the game's snapshots.
typedef enum chunk_kind {
    CHUNK_LOAD = 1,      // A save, which a replay must load. It empties every slot.
    CHUNK_KEY_FRAME = 2, // A save, which a replay may load. It empties every slot.
    CHUNK_COMMAND = 3,
    CHUNK_STEP = 4,
    CHUNK_HASH = 5,
    CHUNK_END = 6,
    // Format 1 has only the kinds above.
    CHUNK_RULES = 7,             // The version of the simulation's rules.
    CHUNK_ARGUMENT_LAYOUT = 8,   // An opcode, and the description of its arguments.
    CHUNK_TAKE_SNAPSHOT = 9,     // A slot.
    CHUNK_DESTROY_SNAPSHOT = 10, // A slot.
    CHUNK_RESTORE = 11,          // A slot.
    CHUNK_RESTORE_FROM_SAVE = 12 // A save, for the restore of a snapshot that is in no slot. The slots are kept.
} chunk_kind;

enum { RECORDING_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 12, CHUNK_CHECKSUM_BYTES = 8 };
enum { MAX_CHUNK_CONTENTS = INT32_MAX - CHUNK_HEADER_BYTES - CHUNK_CHECKSUM_BYTES };

// Writes the header and the checksum round the `size` bytes of contents at `framed + CHUNK_HEADER_BYTES`.
void thg_chunk_frame(uint8_t *framed, uint32_t format, chunk_kind kind, uint32_t size);

// Memory for one chunk at a time. All zero is an empty buffer.
typedef struct chunk_buffer {
    uint8_t *bytes;
    size_t capacity;
} chunk_buffer;

// Makes room for `size` bytes, and may lose the old ones. Returns false when out of memory.
bool thg_chunk_buffer_reserve(chunk_buffer *buffer, heap *heap, size_t size);

// Where a recording is read from: `bytes`, or the hook if that is null.
typedef struct recording_source {
    const uint8_t *bytes;
    throng_read_hook hook;
    uint64_t size;
} recording_source;

typedef struct chunk_reader {
    recording_source source;
    uint32_t format;
    heap *heap;
    chunk_buffer buffer;
} chunk_reader;

// A chunk's header, and where the chunk lies.
typedef struct chunk {
    chunk_kind kind;
    uint32_t size;        // Of the contents, in bytes.
    uint64_t offset, end; // Of the chunk's first byte, and of the byte after its last.
} chunk;

// Checks a recording's file header. The reader needs closing only after success.
throng_status thg_chunk_reader_open(chunk_reader *reader, recording_source source, heap *heap, throng_error *error);
void thg_chunk_reader_close(chunk_reader *reader);

// The outcome of reading part of a chunk.
typedef enum chunk_result {
    CHUNK_IS_GOOD,
    CHUNK_IS_CUT_OFF, // The recording ends before the chunk does.
    CHUNK_IS_DAMAGED,
    CHUNK_IS_UNREADABLE, // The hook failed.
    CHUNK_NEEDS_MEMORY,
} chunk_result;

// Reads and checks the header of the chunk at `offset`, which is at most the recording's size.
chunk_result thg_chunk_read_header(const chunk_reader *reader, uint64_t offset, chunk *found);

// Reads and checks a chunk's contents. They are then at `reader->buffer.bytes`, aligned, until the next such call.
chunk_result thg_chunk_read_contents(chunk_reader *reader, chunk wanted);

// Turns a result into a status and a message, which names the chunk's offset and the steps that come before it.
throng_status thg_chunk_status(chunk_result result, uint64_t offset, int64_t steps, throng_error *error);

#endif
