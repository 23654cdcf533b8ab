// The pool of ids. Its generations and links share one allocation.
#include "base/id_pool.h"

#include "base/hash.h"

bool thg_id_pool_reserve(id_pool *pool, heap *heap, int32_t capacity)
{
    if (capacity <= pool->capacity) return true;
    uint32_t *generations = thg_heap_allocate(heap, (size_t)capacity, 2 * sizeof(uint32_t));
    if (!generations) return false;
    uint32_t *links = generations + capacity;
    if (pool->used) {
        memcpy(generations, pool->generations, (size_t)pool->used * sizeof(uint32_t));
        memcpy(links, pool->links, (size_t)pool->used * sizeof(uint32_t));
    }
    thg_heap_free(heap, pool->generations);
    pool->generations = generations;
    pool->links = links;
    pool->capacity = capacity;
    return true;
}

bool thg_id_pool_reserve_one(id_pool *pool, heap *heap)
{
    if (id_pool_available(pool) > 0) return true;
    return pool->capacity < INT32_MAX / 2 && thg_id_pool_reserve(pool, heap, pool->capacity * 2 + 8);
}

bool thg_id_pool_copy(id_pool *copy, heap *heap, const id_pool *original)
{
    if (!original->used) return true;
    if (!thg_id_pool_reserve(copy, heap, original->used)) return false;
    memcpy(copy->generations, original->generations, (size_t)original->used * sizeof(uint32_t));
    memcpy(copy->links, original->links, (size_t)original->used * sizeof(uint32_t));
    copy->used = original->used;
    copy->free_count = original->free_count;
    copy->first_free = original->first_free;
    return true;
}

void thg_id_pool_destroy(id_pool *pool, heap *heap)
{
    thg_heap_free(heap, pool->generations);
    *pool = (id_pool){0};
}

uint32_t thg_id_pool_acquire(id_pool *pool)
{
    uint32_t index = pool->first_free;
    if (pool->free_count > 0) {
        pool->first_free = pool->links[index];
        pool->free_count--;
    } else {
        index = (uint32_t)pool->used++;
    }
    pool->generations[index]++;
    pool->links[index] = 0;
    return index;
}

void thg_id_pool_release(id_pool *pool, uint32_t index)
{
    pool->generations[index]++;
    pool->links[index] = pool->first_free;
    pool->first_free = index;
    pool->free_count++;
}

void thg_id_pool_force_next(id_pool *pool, uint32_t index, uint32_t generation)
{
    if (pool->used <= (int32_t)index) pool->used = (int32_t)index + 1;
    pool->generations[index] = generation - 1;
    pool->first_free = index;
    pool->free_count = 1;
}

void thg_id_pool_rebuild_free_list(id_pool *pool)
{
    pool->free_count = 0;
    for (int32_t index = pool->used - 1; index >= 0; index--) {
        if (pool->generations[index] & 1) continue;
        pool->links[index] = pool->first_free;
        pool->first_free = (uint32_t)index;
        pool->free_count++;
    }
}

uint64_t thg_id_pool_hash(uint64_t hash, const id_pool *pool)
{
    hash = hash_add(hash_add(hash, (uint64_t)pool->free_count), pool->first_free);
    hash = hash_bytes(hash, pool->generations, (size_t)pool->used * sizeof(uint32_t));
    return hash_bytes(hash, pool->links, (size_t)pool->used * sizeof(uint32_t));
}
