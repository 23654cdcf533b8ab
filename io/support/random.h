// Seeded random numbers that are the same on every machine: SplitMix64 (Steele, Lea and Flood, 2014).
#ifndef THRONG_IO_SUPPORT_RANDOM_H
#define THRONG_IO_SUPPORT_RANDOM_H

#include <stdint.h>

// A random number generator. Draw at most one number in a statement, because C does not fix the order in which
// arguments and initialisers are evaluated.
typedef struct random_stream {
    uint64_t state;
} random_stream;

typedef enum random_purpose { RANDOM_CITY = 1, RANDOM_PLACEMENT = 2, RANDOM_ROAMING = 3 } random_purpose;

static inline uint64_t random_next(random_stream *stream)
{
    uint64_t bits = stream->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// Returns an independent generator for each seed, purpose and index.
static inline random_stream random_stream_create(uint64_t seed, random_purpose purpose, uint64_t index)
{
    random_stream stream = {seed};
    stream.state = random_next(&stream) ^ ((uint64_t)purpose << 56) ^ index;
    stream.state = random_next(&stream);
    return stream;
}

// Returns a number from 0 up to, but not including, 1.
static inline double random_unit(random_stream *stream) { return (double)(random_next(stream) >> 11) * 0x1p-53; }

// Returns an integer from `low` to `high`, both included.
static inline int random_between(random_stream *stream, int low, int high)
{
    return low + (int)(random_next(stream) % (uint64_t)(high - low + 1));
}

#endif
