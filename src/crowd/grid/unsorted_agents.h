// Strays: the slots that the neighbour grid is wrong about, since their agents came or jumped after the sort. They are
// kept in a hash of squares instead, so that a query still takes time in step with its region.
#ifndef THRONG_CROWD_STRAYS_H
#define THRONG_CROWD_STRAYS_H

#include "crowd/agents.h"

// Squares of 2 m.
enum { STRAY_SHIFT = 17 };

typedef struct stray_link {
    int32_t before; // a slot, or for the first of a bucket the complement of that
    int32_t after;  // a slot plus 1; 0 for none
} stray_link;

typedef struct strays {
    uint32_t *marks; // a bit for each slot
    stray_link *links;
    int32_t *firsts; // by bucket: a slot plus 1
    uint32_t bucket_mask;
    int32_t words; // of marks
    int32_t count;
} strays;

// On success there are none.
bool strays_reserve(strays *strays, heap *heap, int32_t capacity);
void strays_destroy(strays *strays, heap *heap);

// To be called again whenever its body moves.
void strays_add(strays *strays, int32_t slot, const body *body);
void strays_drop(strays *strays, int32_t slot);
void strays_clear(strays *strays);

static inline bool is_stray(const strays *strays, int32_t slot)
{
    return strays->count && (strays->marks[slot / 32] >> slot % 32 & 1);
}

static inline int32_t stray_square(fixed coordinate)
{
    return (int32_t)((uint32_t)(coordinate + (1 << 30)) >> STRAY_SHIFT);
}

// Neighbours in X get neighbouring buckets, which suits agents in storage order.
static inline uint32_t stray_bucket(const strays *strays, int32_t x, int32_t z)
{
    return ((uint32_t)x + ((uint32_t)z * 0x9e3779b1u >> 8)) & strays->bucket_mask;
}

#endif
