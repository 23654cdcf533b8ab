// Headroom levels: the heights of ceilings and of bodies, as one byte. A ceiling is rounded down and a body up, so a
// body fits where the ceiling's level is at least its own. Levels are 5 cm apart up to 5 m, 25 cm up to 20 m, and then
// a metre.
#ifndef THRONG_NAV_SURFACE_HEADROOM_H
#define THRONG_NAV_SURFACE_HEADROOM_H

#include "base/maths.h"

// The level of a floor that has no ceiling.
enum { OPEN_SKY = 255 };

// Metres of rounding that a body which fits exactly is forgiven.
#define HEADROOM_SLACK 2e-3f

// A height as a fractional level.
static inline float headroom_scale(float metres)
{
    return metres <= 5 ? metres * 20 : metres <= 20 ? 100 + (metres - 5) * 4 : 160 + (metres - 20);
}

static inline uint8_t level_of_ceiling(float metres)
{
    return (uint8_t)clamp_float(headroom_scale(metres + HEADROOM_SLACK), 0, OPEN_SKY - 1);
}

static inline int32_t level_of_body(float metres)
{
    return (int32_t)ceilf(clamp_float(headroom_scale(metres - HEADROOM_SLACK / 2), 0, OPEN_SKY));
}

// A set of levels, as a bit for each.
typedef struct level_set {
    uint64_t words[4];
} level_set;

static inline void level_set_add(level_set *set, uint8_t level) { set->words[level / 64] |= (uint64_t)1 << level % 64; }

static inline void level_set_merge(level_set *set, const level_set *other)
{
    for (int i = 0; i < COUNT_OF(set->words); i++) set->words[i] |= other->words[i];
}

// The highest level of a set that is below `limit`, or -1.
static inline int32_t level_set_highest_below(const level_set *set, int32_t limit)
{
    for (int32_t level = limit - 1; level >= 0; level--) {
        if (set->words[level / 64] >> level % 64 & 1) return level;
        if (!set->words[level / 64]) level -= level % 64;
    }
    return -1;
}

#endif
