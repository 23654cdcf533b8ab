// Hands out indices with generations, so that the id of something that is gone never names anything else.
#ifndef THRONG_BASE_ID_POOL_H
#define THRONG_BASE_ID_POOL_H

#include "base/memory.h"

typedef struct id_pool {
    uint32_t *generations; // odd while the index is in use, so no live id is null
    uint32_t *links;       // for a live index, a value of the owner's; for a free index, the next free one
    int32_t capacity;
    int32_t used; // indices below this have been handed out at some time
    int32_t free_count;
    uint32_t first_free; // the head of the free list, when free_count is not 0
} id_pool;

// Makes room for `capacity` indices. On failure nothing changes.
bool thg_id_pool_reserve(id_pool *pool, heap *heap, int32_t capacity);
// Makes room for one more id, by doubling.
bool thg_id_pool_reserve_one(id_pool *pool, heap *heap);
// Makes an empty pool a copy of another.
bool thg_id_pool_copy(id_pool *copy, heap *heap, const id_pool *original);
void thg_id_pool_destroy(id_pool *pool, heap *heap);

// How many more ids fit.
static inline int32_t id_pool_available(const id_pool *pool) { return pool->capacity - pool->used + pool->free_count; }

// Takes a free index and returns it. Its generation is in `generations`. There must be room.
uint32_t thg_id_pool_acquire(id_pool *pool);
void thg_id_pool_release(id_pool *pool, uint32_t index);

// For a pool that mirrors another: makes the next thg_id_pool_acquire give this id. Its index must be free and within
// the capacity. This breaks the free list.
void thg_id_pool_force_next(id_pool *pool, uint32_t index, uint32_t generation);
// Lists the free indices again, after any number of calls to thg_id_pool_force_next.
void thg_id_pool_rebuild_free_list(id_pool *pool);

static inline bool id_pool_in_use(const id_pool *pool, uint32_t index)
{
    return index < (uint32_t)pool->used && (pool->generations[index] & 1);
}

// Whether an id still names what it was handed out for.
static inline bool id_pool_is_live(const id_pool *pool, uint32_t index, uint32_t generation)
{
    return id_pool_in_use(pool, index) && pool->generations[index] == generation;
}

uint64_t thg_id_pool_hash(uint64_t hash, const id_pool *pool);

#endif
