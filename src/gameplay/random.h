// Random numbers for gameplay. A stream depends only on the world's seed, the step and a key.
#ifndef THRONG_GAMEPLAY_RANDOM_H
#define THRONG_GAMEPLAY_RANDOM_H

#include "base/hash.h"
#include "crowd/crowd.h"

typedef uint64_t rng_state;

// Starts the stream of a key, which tells apart those who draw in one step: 0 is the recycler, a director's is its
// index plus one, and an agent's is the complement of its index.
static inline rng_state rng_for_step(const crowd *crowd, const crowd_step *step, uint64_t key)
{
    return random_bits(crowd->salts[RANDOM_GAMEPLAY], key, step->number, RANDOM_GAMEPLAY);
}

// Returns a number from 0 up to 1.
static inline float rng_next_float(rng_state *rng) { return random_unit(*rng = hash_add(*rng, 1)); }

// One step of weighted reservoir sampling: adds an item's weight to the total so far, and returns whether the item
// replaces the one chosen so far.
static inline bool reservoir_accepts(rng_state *rng, float *total_weight, float weight)
{
    *total_weight += weight;
    return rng_next_float(rng) * *total_weight < weight;
}

#endif
