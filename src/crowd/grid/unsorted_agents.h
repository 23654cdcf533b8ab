// The agents that the neighbour grid is wrong about, because they spawned, jumped or changed slot after the sort. They
// are kept in a spatial hash instead, so that a query still takes time in step with its region.
#ifndef THRONG_CROWD_GRID_UNSORTED_AGENTS_H
#define THRONG_CROWD_GRID_UNSORTED_AGENTS_H

#include "crowd/storage/agents.h"

// From fixed-point coordinates to cells of 2 m.
enum { UNSORTED_CELL_SHIFT = 17 };

// A slot's place in the doubly linked list of its bucket.
typedef struct unsorted_link {
    int32_t previous; // A slot; for the first of a bucket, the bitwise complement of the bucket.
    int32_t next;     // A slot plus 1; 0 for none.
} unsorted_link;

typedef struct unsorted_agents {
    uint32_t *slot_bits; // A bit for each slot, set when it is unsorted.
    unsorted_link *links;
    int32_t *bucket_heads; // By bucket: a slot plus 1; 0 for none.
    uint32_t bucket_mask;
    int32_t word_count; // The length of `slot_bits`.
    int32_t count;
} unsorted_agents;

// Allocates for a number of agents. On success the set is empty.
bool thg_unsorted_agents_reserve(unsorted_agents *unsorted, heap *heap, int32_t capacity);
void thg_unsorted_agents_destroy(unsorted_agents *unsorted, heap *heap);

// Adds a slot, or moves it to the bucket of its body's new position. Call it again whenever the body moves.
void thg_unsorted_agents_add(unsorted_agents *unsorted, int32_t slot, const body *body);
void thg_unsorted_agents_remove(unsorted_agents *unsorted, int32_t slot);
void thg_unsorted_agents_clear(unsorted_agents *unsorted);

static inline bool is_unsorted(const unsorted_agents *unsorted, int32_t slot)
{
    return unsorted->count && (unsorted->slot_bits[slot / 32] >> slot % 32 & 1);
}

static inline int32_t unsorted_cell(fixed coordinate)
{
    return (int32_t)((uint32_t)(coordinate + (1 << 30)) >> UNSORTED_CELL_SHIFT);
}

// The bucket of a cell. Neighbours in X get neighbouring buckets, which suits agents in storage order.
static inline uint32_t unsorted_bucket(const unsorted_agents *unsorted, int32_t x, int32_t z)
{
    return ((uint32_t)x + ((uint32_t)z * 0x9e3779b1u >> 8)) & unsorted->bucket_mask;
}

#endif
