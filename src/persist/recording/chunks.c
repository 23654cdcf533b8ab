// Framing a recording's chunks, and reading them one at a time.
#include "persist/recording/chunks.h"

#include "base/error.h"
#include "base/serialize/checksum.h"

#include <inttypes.h>

const file_format thg_recording_format = {"THRONGRC", 2, "recording"};

// The bytes of a chunk's header that the header's own checksum covers: the kind and the length.
enum { CHECKED_HEADER_BYTES = 8 };

static uint64_t checksum(uint32_t format, const uint8_t *bytes, size_t size)
{
    return format == 1 ? fnv1a_checksum(bytes, size) : thg_xxh64_checksum(bytes, size);
}

void thg_chunk_frame(uint8_t *framed, uint32_t format, chunk_kind kind, uint32_t size)
{
    byte_stream stream = {.sink = framed, .size = (size_t)size + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES};
    stream_number(&stream, kind, 4);
    stream_number(&stream, size, 4);
    stream_number(&stream, checksum(format, framed, CHECKED_HEADER_BYTES), 4);
    stream.position += size;
    stream_number(&stream, checksum(format, framed + CHUNK_HEADER_BYTES, size), CHUNK_CHECKSUM_BYTES);
}

bool thg_chunk_buffer_reserve(chunk_buffer *buffer, heap *heap, size_t size)
{
    if (size <= buffer->capacity) return true;
    thg_heap_free(heap, buffer->bytes);
    // With an eighth to spare, the saves of a crowd that grows slowly do not each need a new block.
    buffer->bytes = thg_heap_allocate(heap, size + size / 8, 1);
    buffer->capacity = buffer->bytes ? size + size / 8 : 0;
    return buffer->bytes != NULL;
}

// The range must lie within the recording.
static bool read_source(const recording_source *source, uint64_t offset, void *bytes, size_t size)
{
    if (!size) return true;
    if (!source->bytes) return source->hook.read(offset, bytes, size, source->hook.context);
    memcpy(bytes, source->bytes + offset, size);
    return true;
}

throng_status thg_chunk_reader_open(chunk_reader *reader, recording_source source, heap *heap, throng_error *error)
{
    uint8_t bytes[RECORDING_HEADER_BYTES] = {0};
    byte_stream header = {bytes, .size = source.size < sizeof bytes ? (size_t)source.size : sizeof bytes};
    if (!read_source(&source, 0, bytes, header.size)) return thg_chunk_status(CHUNK_IS_UNREADABLE, 0, 0, error);
    TRY(thg_file_header_check(&header, &thg_recording_format, error));
    *reader = (chunk_reader){.source = source, .heap = heap};
    memcpy(&reader->format, bytes + sizeof bytes - sizeof reader->format, sizeof reader->format);
    return THRONG_OK;
}

void thg_chunk_reader_close(chunk_reader *reader) { thg_heap_free(reader->heap, reader->buffer.bytes); }

// Whether a format has a kind of chunk, with contents of this size.
static bool is_valid_chunk(uint32_t format, uint32_t kind, uint32_t size)
{
    if (kind < CHUNK_LOAD || kind > (format == 1 ? CHUNK_END : CHUNK_RESTORE_FROM_SAVE)) return false;
    switch (kind) {
    case CHUNK_HASH: return size == sizeof(uint64_t);
    case CHUNK_RULES:
    case CHUNK_TAKE_SNAPSHOT:
    case CHUNK_DESTROY_SNAPSHOT:
    case CHUNK_RESTORE: return size == sizeof(uint32_t);
    default: return size <= MAX_CHUNK_CONTENTS;
    }
}

chunk_result thg_chunk_read_header(const chunk_reader *reader, uint64_t offset, chunk *found)
{
    const uint64_t left = reader->source.size - offset;
    if (left < CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES) return CHUNK_IS_CUT_OFF;
    uint8_t bytes[CHUNK_HEADER_BYTES];
    if (!read_source(&reader->source, offset, bytes, sizeof bytes)) return CHUNK_IS_UNREADABLE;
    byte_stream header = {bytes, .size = sizeof bytes};
    const uint32_t kind = (uint32_t)stream_number(&header, 0, 4), size = (uint32_t)stream_number(&header, 0, 4);
    if (stream_number(&header, 0, 4) != (uint32_t)checksum(reader->format, bytes, CHECKED_HEADER_BYTES) ||
        !is_valid_chunk(reader->format, kind, size))
        return CHUNK_IS_DAMAGED;
    const uint64_t framed_size = (uint64_t)size + CHUNK_HEADER_BYTES + CHUNK_CHECKSUM_BYTES;
    *found = (chunk){(chunk_kind)kind, size, offset, offset + framed_size};
    return framed_size <= left ? CHUNK_IS_GOOD : CHUNK_IS_CUT_OFF;
}

chunk_result thg_chunk_read_contents(chunk_reader *reader, chunk wanted)
{
    const size_t size = (size_t)wanted.size + CHUNK_CHECKSUM_BYTES;
    if (!thg_chunk_buffer_reserve(&reader->buffer, reader->heap, size)) return CHUNK_NEEDS_MEMORY;
    uint8_t *bytes = reader->buffer.bytes;
    if (!read_source(&reader->source, wanted.offset + CHUNK_HEADER_BYTES, bytes, size)) return CHUNK_IS_UNREADABLE;
    const uint64_t expected = checksum(reader->format, bytes, wanted.size);
    return memcmp(bytes + wanted.size, &expected, sizeof expected) == 0 ? CHUNK_IS_GOOD : CHUNK_IS_DAMAGED;
}

throng_status thg_chunk_status(chunk_result result, uint64_t offset, int64_t steps, throng_error *error)
{
    if (result == CHUNK_IS_GOOD) return THRONG_OK;
    if (result == CHUNK_NEEDS_MEMORY)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the recording's chunk at byte %" PRIu64, offset);
    return FAIL(error, THRONG_ERROR_FILE, "the recording %s at byte %" PRIu64 ", after %" PRId64 " steps",
                result == CHUNK_IS_UNREADABLE ? "cannot be read" : "is damaged", offset, steps);
}
