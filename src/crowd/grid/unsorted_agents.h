// Strays: the slots that the neighbour grid is wrong about, since their agents came or jumped after the sort. They are
// kept in a hash of squares instead, so that a query still takes time in step with its region.
#ifndef THRONG_CROWD_GRID_UNSORTED_AGENTS_H
#define THRONG_CROWD_GRID_UNSORTED_AGENTS_H

#include "crowd/storage/agents.h"

// Squares of 2 m.
enum { UNSORTED_CELL_SHIFT = 17 };

typedef struct unsorted_link {
    int32_t previous; // a slot, or for the first of a bucket the complement of that
    int32_t next;     // a slot plus 1; 0 for none
} unsorted_link;

typedef struct unsorted_agents {
    uint32_t *slot_bits; // a bit for each slot
    unsorted_link *links;
    int32_t *bucket_heads; // by bucket: a slot plus 1
    uint32_t bucket_mask;
    int32_t word_count; // of marks
    int32_t count;
} unsorted_agents;

// On success there are none.
bool thg_unsorted_agents_reserve(unsorted_agents *strays, heap *heap, int32_t capacity);
void thg_unsorted_agents_destroy(unsorted_agents *strays, heap *heap);

// To be called again whenever its body moves.
void thg_unsorted_agents_add(unsorted_agents *strays, int32_t slot, const body *body);
void thg_unsorted_agents_remove(unsorted_agents *strays, int32_t slot);
void thg_unsorted_agents_clear(unsorted_agents *strays);

static inline bool is_unsorted(const unsorted_agents *strays, int32_t slot)
{
    return strays->count && (strays->slot_bits[slot / 32] >> slot % 32 & 1);
}

static inline int32_t unsorted_cell(fixed coordinate)
{
    return (int32_t)((uint32_t)(coordinate + (1 << 30)) >> UNSORTED_CELL_SHIFT);
}

// Neighbours in X get neighbouring buckets, which suits agents in storage order.
static inline uint32_t unsorted_bucket(const unsorted_agents *strays, int32_t x, int32_t z)
{
    return ((uint32_t)x + ((uint32_t)z * 0x9e3779b1u >> 8)) & strays->bucket_mask;
}

#endif
