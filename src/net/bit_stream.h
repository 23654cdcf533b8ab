// Streams of bits, lowest first, and the codes of Teuhola, "A compression method for clustered bit-vectors" (1978),
// which give small numbers few.
#ifndef THRONG_BASE_BITS_H
#define THRONG_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// With neither pointer, it only counts. A sink must start as zeros.
typedef struct bit_stream {
    const uint8_t *source;
    uint8_t *sink;
    size_t size, position; // in bits
    bool overran;          // a read past the end gives zeros
} bit_stream;

static inline void put_bits(bit_stream *stream, uint64_t value, unsigned count)
{
    for (unsigned i = 0; stream->sink && i < count; i++)
        stream->sink[(stream->position + i) / 8] |= (uint8_t)((value >> i & 1) << (stream->position + i) % 8);
    stream->position += count;
}

static inline uint64_t get_bits(bit_stream *stream, unsigned count)
{
    uint64_t value = 0;
    stream->overran |= count > stream->size - stream->position;
    for (unsigned i = 0; !stream->overran && i < count; i++, stream->position++)
        value |= (uint64_t)(stream->source[stream->position / 8] >> stream->position % 8 & 1) << i;
    return value;
}

// Numbers below 2 to the power of `order` take one bit more than that, and each doubling takes two more.
static inline void put_number(bit_stream *stream, uint32_t number, unsigned order)
{
    uint64_t biased = (uint64_t)number + ((uint64_t)1 << order);
    unsigned width = order;
    while (biased >> (width + 1)) width++;
    put_bits(stream, (uint64_t)1 << (width - order), width - order + 1);
    put_bits(stream, biased, width);
}

static inline uint32_t get_number(bit_stream *stream, unsigned order)
{
    for (unsigned width = order; width <= 32 && !stream->overran; width++)
        if (get_bits(stream, 1))
            return (uint32_t)((get_bits(stream, width) | (uint64_t)1 << width) - ((uint64_t)1 << order));
    stream->overran = true;
    return 0;
}

// A difference, which wraps, as a number that is small when it is small either way.
static inline uint32_t fold_sign(uint32_t difference) { return difference << 1 ^ (0 - (difference >> 31)); }
static inline uint32_t unfold_sign(uint32_t number) { return number >> 1 ^ (0 - (number & 1)); }

#endif
