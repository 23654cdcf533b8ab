// Reading and editing the chunks of a recording that is in memory.
#ifndef THRONG_TESTS_STORED_TAPE_H
#define THRONG_TESTS_STORED_TAPE_H

#include "persist/recording/chunks.h"
#include "support/bytes.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

// cmocka needs the headers above.
#include <cmocka.h>

// Returns the chunk at an offset, or one whose kind is 0 at the recording's end.
static inline chunk chunk_at(bytes tape, uint64_t offset)
{
    chunk_reader reader;
    chunk found = {0};
    const recording_source source = {.bytes = tape.data, .size = tape.size};
    assert_int_equal(thg_chunk_reader_open(&reader, source, NULL, NULL), THRONG_OK);
    if (offset < tape.size) assert_int_equal(thg_chunk_read_header(&reader, offset, &found), CHUNK_IS_GOOD);
    return found;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable
#define FOR_EACH_CHUNK(each, tape) \
    for (chunk each = chunk_at(tape, RECORDING_HEADER_BYTES); each.kind; each = chunk_at(tape, each.end))
// NOLINTEND(bugprone-macro-parentheses)

// The number in the first `size` bytes of a chunk's contents, such as a hash or an opcode.
static inline uint64_t first_number(bytes tape, chunk in, size_t size)
{
    return stream_number(&(byte_stream){tape.data + in.offset + CHUNK_HEADER_BYTES, .size = in.size}, 0, size);
}

static inline int32_t count_chunks(bytes tape, chunk_kind kind)
{
    int32_t count = 0;
    FOR_EACH_CHUNK(each, tape) count += each.kind == kind;
    return count;
}

// Returns the first chunk of a kind.
static inline chunk find_chunk(bytes tape, chunk_kind kind)
{
    chunk found = chunk_at(tape, RECORDING_HEADER_BYTES);
    while (found.kind && found.kind != kind) found = chunk_at(tape, found.end);
    assert_int_equal(found.kind, kind);
    return found;
}

static inline void remove_chunk(bytes *tape, chunk removed)
{
    if (!tape->data) abort();
    memmove(tape->data + removed.offset, tape->data + removed.end, tape->size - (size_t)removed.end);
    tape->size -= (size_t)(removed.end - removed.offset);
}

// Inserts a chunk of the latest format.
static inline void insert_chunk(bytes *tape, uint64_t offset, chunk_kind kind, const void *contents, size_t size)
{
    const size_t framed_size = CHUNK_HEADER_BYTES + size + CHUNK_CHECKSUM_BYTES;
    uint8_t *grown = realloc(tape->data, tape->room = tape->size + framed_size);
    if (!grown) abort();
    memmove(grown + offset + framed_size, grown + offset, tape->size - (size_t)offset);
    memcpy(grown + offset + CHUNK_HEADER_BYTES, contents, size);
    thg_chunk_frame(grown + offset, thg_recording_format.version, kind, (uint32_t)size);
    tape->data = grown;
    tape->size = tape->room;
}

// Makes a recording say that it is from other rules than this library's.
static inline void claim_other_rules(bytes *tape)
{
    remove_chunk(tape, find_chunk(*tape, CHUNK_RULES));
    insert_chunk(tape, RECORDING_HEADER_BYTES, CHUNK_RULES, &(uint32_t){throng_rules_version() + 1}, sizeof(uint32_t));
}

#endif
