// Seeded random numbers for property tests. A `dice` starts as any number. Roll at most once in an expression, since C
// leaves the order of evaluation open.
#ifndef THRONG_TESTS_SUPPORT_DICE_H
#define THRONG_TESTS_SUPPORT_DICE_H

#include "base/hash.h"

typedef uint64_t dice;

static inline uint64_t roll_bits(dice *dice) { return hash_add(0x5eed, ++*dice); }

// From 0 up to, but not including, `bound`.
static inline int32_t roll_below(dice *dice, int32_t bound) { return (int32_t)(roll_bits(dice) % (uint64_t)bound); }

static inline float roll_between(dice *dice, float low, float high)
{
    return low + (high - low) * random_unit(roll_bits(dice));
}

#endif
