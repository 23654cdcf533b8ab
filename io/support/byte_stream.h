// Writing and reading a sequence of little-endian numbers.
#ifndef THRONG_IO_SUPPORT_BYTE_STREAM_H
#define THRONG_IO_SUPPORT_BYTE_STREAM_H

#include "support/byte_order.h"
#include "support/span.h"

#include <string.h>

// Write everything twice: first with `data` null, to measure `size`, and then into a buffer of that size.
typedef struct byte_writer {
    char *data;
    size_t size;
} byte_writer;

static inline void write_bytes(byte_writer *out, const void *bytes, size_t size)
{
    if (out->data) memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

static inline void write_u32(byte_writer *out, uint32_t value)
{
    if (out->data) store_le32(out->data + out->size, value);
    out->size += sizeof value;
}

static inline void write_u64(byte_writer *out, uint64_t value)
{
    write_u32(out, (uint32_t)value);
    write_u32(out, (uint32_t)(value >> 32));
}

static inline void write_i32(byte_writer *out, int32_t value) { write_u32(out, (uint32_t)value); }

static inline void write_f32(byte_writer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_u32(out, bits);
}

static inline void write_f64(byte_writer *out, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_u64(out, bits);
}

// A read past the end gives zero and sets `failed`, so a caller can check once, after many reads. Read at most one
// value in a statement, because C does not fix the order in which arguments and initialisers are evaluated.
typedef struct byte_reader {
    span rest;
    bool failed;
} byte_reader;

// Returns a view of the next bytes, which is empty if there are too few.
static inline span read_bytes(byte_reader *in, size_t size)
{
    in->failed |= size > in->rest.length;
    span bytes = {in->rest.data, in->failed ? 0 : size};
    in->rest = (span){in->rest.data + bytes.length, in->rest.length - bytes.length};
    return bytes;
}

static inline uint32_t read_u32(byte_reader *in)
{
    span bytes = read_bytes(in, sizeof(uint32_t));
    return bytes.length ? load_le32(bytes.data) : 0;
}

static inline uint64_t read_u64(byte_reader *in)
{
    span bytes = read_bytes(in, sizeof(uint64_t));
    return bytes.length ? load_le64(bytes.data) : 0;
}

static inline int32_t read_i32(byte_reader *in) { return (int32_t)read_u32(in); }

static inline float read_f32(byte_reader *in)
{
    uint32_t bits = read_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double read_f64(byte_reader *in)
{
    uint64_t bits = read_u64(in);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Reads the number of items that follow, each of at least `item_size` bytes. Fails, and gives 0, if they cannot fit in
// what is left, so the result is safe to allocate for.
static inline int32_t read_count(byte_reader *in, size_t item_size)
{
    int32_t count = read_i32(in);
    in->failed |= count < 0 || (size_t)count > in->rest.length / item_size;
    return in->failed ? 0 : count;
}

#endif
