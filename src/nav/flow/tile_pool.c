// The pool of flow field tiles: chunks of a few dozen, and a free list.
#include "nav/flow/tile_pool.h"

#include "base/hash.h"
#include "base/maths.h"

// A new chunk is zeroed, so a large one would make a slow step.
enum { MIN_CHUNK_TILES = 32, MAX_CHUNK_TILES = 64, HASH_LANES = 4 };

// The header of one allocation. Its tiles begin one cache line after its start.
typedef struct pool_chunk {
    struct pool_chunk *next;
} pool_chunk;

static pool_header *take_fresh(tile_pool *pool)
{
    pool_header *tile = (pool_header *)pool->fresh;
    pool->fresh += pool->tile_size;
    pool->fresh_count--;
    return tile;
}

static void add_to_free_list(tile_pool *pool, pool_header *tile)
{
    tile->next_free = pool->first_free;
    pool->first_free = tile;
}

bool thg_tile_pool_reserve(tile_pool *pool, heap *heap, int32_t count)
{
    int32_t missing = pool->used + count - pool->capacity;
    if (missing <= 0) return true;
    int32_t added = max_int(missing, clamp_int(pool->capacity / 4, MIN_CHUNK_TILES, MAX_CHUNK_TILES));
    pool_chunk *chunk = thg_heap_allocate(heap, (size_t)added + 1, pool->tile_size);
    if (!chunk) return false;
    while (pool->fresh_count) add_to_free_list(pool, take_fresh(pool));
    chunk->next = pool->chunks;
    pool->chunks = chunk;
    pool->fresh = (char *)chunk + CACHE_LINE;
    pool->fresh_count = added;
    pool->capacity += added;
    return true;
}

void thg_tile_pool_destroy(tile_pool *pool, heap *heap)
{
    for (pool_chunk *chunk = pool->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        thg_heap_free(heap, chunk);
    }
    *pool = (tile_pool){.tile_size = pool->tile_size};
}

void *thg_tile_pool_make_writable(tile_pool *pool, void *tile)
{
    pool_header *shared = tile, *own = pool->first_free;
    if (shared && shared->references == 1) return tile;
    if (own)
        pool->first_free = own->next_free;
    else
        own = take_fresh(pool);
    pool->used++;
    if (shared) memcpy(own, shared, pool->tile_size);
    own->references = 1;
    if (shared) shared->references--;
    return own;
}

void *thg_tile_pool_retain(void *tile)
{
    if (tile) ((pool_header *)tile)->references++;
    return tile;
}

void thg_tile_pool_release(tile_pool *pool, void *tile)
{
    if (!tile || --((pool_header *)tile)->references) return;
    add_to_free_list(pool, tile);
    pool->used--;
}

uint64_t thg_hash_tile(uint64_t hash, const void *contents, size_t size)
{
    uint64_t lanes[HASH_LANES] = {1, 2, 3, 4}, word;
    const char *at = contents;
    for (; size >= sizeof lanes; size -= sizeof lanes, at += sizeof lanes)
        for (size_t i = 0; i < HASH_LANES; i++) {
            memcpy(&word, at + i * sizeof word, sizeof word);
            lanes[i] = (lanes[i] ^ word) * 0x9fb21c651e98df25u;
            lanes[i] ^= lanes[i] >> 29;
        }
    return hash_bytes(hash_bytes(hash, lanes, sizeof lanes), at, size);
}
