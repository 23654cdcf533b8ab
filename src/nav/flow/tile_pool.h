// A pool allocator for the tiles of flow fields. Tiles are of one size, reference-counted, and copied on write.
#ifndef THRONG_NAV_FLOW_TILE_POOL_H
#define THRONG_NAV_FLOW_TILE_POOL_H

#include "base/memory.h"

// The first member of every tile.
typedef struct pool_header {
    struct pool_header *next_free;
    uint64_t hash; // of the tile's contents; whoever writes those updates it
    int32_t references;
} pool_header;

typedef struct tile_pool {
    size_t tile_size;
    struct pool_chunk *chunks;
    pool_header *first_free;
    char *fresh; // tiles of the newest chunk that have never been used
    int32_t fresh_count;
    int32_t capacity, used;
} tile_pool;

// Makes sure that `count` more tiles can be taken. Returns false when out of memory.
bool thg_tile_pool_reserve(tile_pool *pool, heap *heap, int32_t count);
void thg_tile_pool_destroy(tile_pool *pool, heap *heap);

// Returns `tile` if it is not shared. Otherwise returns a reserved tile to use in its place: a copy of `tile`, or one
// for the caller to fill if `tile` is null.
void *thg_tile_pool_make_writable(tile_pool *pool, void *tile);

// Add and drop a reference to a tile, which may be null.
void *thg_tile_pool_retain(void *tile);
void thg_tile_pool_release(tile_pool *pool, void *tile);

// A quicker hash than hash_bytes, for a tile's worth of bytes.
uint64_t thg_hash_tile(uint64_t hash, const void *contents, size_t size);

#endif
