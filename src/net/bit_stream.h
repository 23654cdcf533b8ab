// Streams of bits, lowest bit first, and the exponential Golomb codes of Teuhola, "A compression method for clustered
// bit-vectors" (1978), which give small numbers few bits.
#ifndef THRONG_NET_BIT_STREAM_H
#define THRONG_NET_BIT_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A reader sets `input`, and a writer sets `output`. With neither, writing only counts bits.
typedef struct bit_stream {
    const uint8_t *input;
    uint8_t *output;
    size_t size, position; // in bits
    bool overflowed;       // a read has passed the end, and gave zeros
} bit_stream;

static inline void write_bits(bit_stream *stream, uint64_t value, unsigned count)
{
    if (!stream->output) {
        stream->position += count;
        return;
    }
    // Each byte is cleared as it is begun, so the output need not start as zeros.
    while (count) {
        unsigned used = stream->position % 8, taken = count < 8 - used ? count : 8 - used;
        uint8_t *byte = &stream->output[stream->position / 8];
        *byte = (uint8_t)((used ? *byte : 0u) | (value & ((1u << taken) - 1)) << used);
        value >>= taken;
        count -= taken;
        stream->position += taken;
    }
}

static inline uint64_t read_bits(bit_stream *stream, unsigned count)
{
    uint64_t value = 0;
    stream->overflowed |= count > stream->size - stream->position;
    for (unsigned i = 0; !stream->overflowed && i < count; i++, stream->position++)
        value |= (uint64_t)(stream->input[stream->position / 8] >> stream->position % 8 & 1) << i;
    return value;
}

// A number below 2 to the power of `order` takes `order` + 1 bits, and each doubling beyond that takes two more.
static inline void write_exp_golomb(bit_stream *stream, uint32_t number, unsigned order)
{
    uint64_t biased = (uint64_t)number + ((uint64_t)1 << order);
    unsigned width = order;
    while (biased >> (width + 1)) width++;
    write_bits(stream, (uint64_t)1 << (width - order), width - order + 1);
    write_bits(stream, biased, width);
}

static inline uint32_t read_exp_golomb(bit_stream *stream, unsigned order)
{
    for (unsigned width = order; width <= 32 && !stream->overflowed; width++)
        if (read_bits(stream, 1))
            return (uint32_t)((read_bits(stream, width) | (uint64_t)1 << width) - ((uint64_t)1 << order));
    stream->overflowed = true;
    return 0;
}

// Maps a two's-complement difference to an unsigned number: 0, -1, 1, -2 become 0, 1, 2, 3.
static inline uint32_t zigzag_encode(uint32_t difference) { return difference << 1 ^ (0 - (difference >> 31)); }
static inline uint32_t zigzag_decode(uint32_t number) { return number >> 1 ^ (0 - (number & 1)); }

#endif
