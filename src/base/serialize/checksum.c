// XXH64, the 64-bit hash of Yann Collet's xxHash.
#include "base/serialize/checksum.h"

#include <string.h>

#define PRIME_1 0x9e3779b185ebca87u
#define PRIME_2 0xc2b2ae3d27d4eb4fu
#define PRIME_3 0x165667b19e3779f9u
#define PRIME_4 0x85ebca77c2b2ae63u
#define PRIME_5 0x27d4eb2f165667c5u

static uint64_t rotate_left(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }

static uint64_t load_word(const uint8_t *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static uint64_t mix_lane(uint64_t lane, uint64_t word) { return rotate_left(lane + word * PRIME_2, 31) * PRIME_1; }
static uint64_t merge_lane(uint64_t sum, uint64_t lane) { return (sum ^ mix_lane(0, lane)) * PRIME_1 + PRIME_4; }

// Hashes a whole number of stripes of 32 bytes.
static uint64_t hash_stripes(const uint8_t *bytes, size_t size)
{
    uint64_t a = PRIME_1 + PRIME_2, b = PRIME_2, c = 0, d = 0 - PRIME_1;
    for (size_t at = 0; at < size; at += 32) {
        a = mix_lane(a, load_word(bytes + at, 8));
        b = mix_lane(b, load_word(bytes + at + 8, 8));
        c = mix_lane(c, load_word(bytes + at + 16, 8));
        d = mix_lane(d, load_word(bytes + at + 24, 8));
    }
    uint64_t sum = rotate_left(a, 1) + rotate_left(b, 7) + rotate_left(c, 12) + rotate_left(d, 18);
    return merge_lane(merge_lane(merge_lane(merge_lane(sum, a), b), c), d);
}

uint64_t thg_xxh64_checksum(const uint8_t *bytes, size_t size)
{
    size_t at = size / 32 * 32;
    uint64_t sum = (at ? hash_stripes(bytes, at) : PRIME_5) + size;
    for (; size - at >= 8; at += 8)
        sum = rotate_left(sum ^ mix_lane(0, load_word(bytes + at, 8)), 27) * PRIME_1 + PRIME_4;
    for (; size - at >= 4; at += 4) sum = rotate_left(sum ^ load_word(bytes + at, 4) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    for (; at < size; at++) sum = rotate_left(sum ^ bytes[at] * PRIME_5, 11) * PRIME_1;
    sum = (sum ^ sum >> 33) * PRIME_2;
    sum = (sum ^ sum >> 29) * PRIME_3;
    return sum ^ sum >> 32;
}
