// Streams of little-endian values. One function can describe a format for both reading and writing.
#ifndef THRONG_BASE_SERIALIZE_BYTE_STREAM_H
#define THRONG_BASE_SERIALIZE_BYTE_STREAM_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hashes, snapshots and saves copy structs as little-endian memory"
#endif

// A stream reads from `source` or writes to `sink`. With neither, it only counts the bytes that it would write.
typedef struct byte_stream {
    const uint8_t *source;
    uint8_t *sink;
    size_t size, position;
    bool overran; // a read past the end gives zeros
} byte_stream;

static inline size_t stream_left(const byte_stream *stream) { return stream->size - stream->position; }

// Passes over some bytes of a stream that reads, and returns where they start.
static inline const uint8_t *stream_skip(byte_stream *stream, size_t size)
{
    const uint8_t *start = stream->source + stream->position;
    if (size > stream_left(stream))
        stream->overran = true;
    else
        stream->position += size;
    return start;
}

// Like stream_skip, for a count that may be large enough to overflow the product.
static inline const uint8_t *stream_skip_items(byte_stream *stream, uint64_t count, size_t item_size)
{
    return stream_skip(stream, count > stream_left(stream) / item_size ? SIZE_MAX : (size_t)count * item_size);
}

// Adds bytes to a stream that writes or counts.
static inline void stream_write(byte_stream *stream, const void *bytes, size_t size)
{
    if (stream->sink && size > stream_left(stream)) {
        stream->overran = true;
        return;
    }
    if (stream->sink && size) memcpy(stream->sink + stream->position, bytes, size);
    stream->position += size;
}

// Writes `value`, or reads a number in its place, in 1 to 8 bytes. Returns the number.
static inline uint64_t stream_number(byte_stream *stream, uint64_t value, size_t bytes)
{
    if ((stream->source || stream->sink) && bytes > stream->size - stream->position) {
        stream->overran = true;
        return 0;
    }
    if (stream->source) value = 0;
    for (size_t i = 0; i < bytes; i++) {
        if (stream->source) value |= (uint64_t)stream->source[stream->position + i] << 8 * i;
        if (stream->sink) stream->sink[stream->position + i] = (uint8_t)(value >> 8 * i);
    }
    stream->position += bytes;
    return value;
}

// Writes or reads an integer or a float of any size.
static inline void stream_value(byte_stream *stream, void *value, size_t size)
{
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } bits = {.eight = 0};
    memcpy(&bits, value, size);
    uint64_t moved = stream_number(stream,
                                   size == 1   ? bits.one
                                   : size == 2 ? bits.two
                                   : size == 4 ? bits.four
                                               : bits.eight,
                                   size);
    if (size == 1) bits.one = (uint8_t)moved;
    if (size == 2) bits.two = (uint16_t)moved;
    if (size == 4) bits.four = (uint32_t)moved;
    if (size == 8) bits.eight = moved;
    memcpy(value, &bits, size);
}

#define STREAM(stream, field) stream_value(stream, &(field), sizeof(field))

// The 64-bit FNV-1a hash, which a format can rely on never to change.
static inline uint64_t fnv1a_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sum = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size; i++) sum = (sum ^ bytes[i]) * 0x100000001b3u;
    return sum;
}

#endif
