// The state hash, and the random numbers, which are hashes too. Neither resists an attacker.
#ifndef THRONG_BASE_HASH_H
#define THRONG_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Folds a value into a hash, with the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    uint64_t mixed = (hash ^ value) + 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

// Folds bytes into a hash. They must hold no padding and no pointers.
static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t word, tail = 0;
    for (size_t left = size; left >= sizeof word; left -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * 0x9fb21c651e98df25u;
        hash ^= hash >> 29;
    }
    if (size % sizeof word) memcpy(&tail, bytes, size % sizeof word);
    return hash_add(hash_add(hash, tail), size);
}

// Random bits that depend only on the seed, who draws them (such as an agent), when (a step), and for what purpose.
static inline uint64_t random_bits(uint64_t seed, uint64_t who, uint64_t when, uint32_t purpose)
{
    return hash_add(hash_add(hash_add(seed, purpose), who), when);
}

// Turns random bits into a number from 0 up to, but not including, 1.
static inline float random_unit(uint64_t bits) { return (float)(bits >> 40) * 0x1p-24f; }

#endif
