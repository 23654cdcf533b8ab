// Grows and indexes a field's map of tiles.
#include "nav/flow/tile_map.h"

enum { MIN_CAPACITY = 16 };
// 2^32 over the golden ratio, for Knuth's multiplicative hashing.
#define GOLDEN_MULTIPLIER 0x9e3779b1u

bool thg_tile_map_reserve(tile_map *map, heap *heap, int32_t more, int32_t layer_count)
{
    int32_t needed = max_int(min_int(map->count + more, layer_count), MIN_CAPACITY), capacity = MIN_CAPACITY;
    if (needed <= map->capacity) return true;
    while (capacity < needed) capacity *= 2;
    tile_entry *entries =
        thg_heap_allocate(heap, (size_t)capacity, sizeof(tile_entry) + 2 * (sizeof(int32_t) + sizeof(flow_tile *)));
    if (!entries) return false;
    if (map->count) memcpy(entries, map->entries, (size_t)map->count * sizeof *entries);
    thg_heap_free(heap, map->entries);
    flow_tile **tiles = (flow_tile **)(entries + capacity);
    *map = (tile_map){entries, (int32_t *)(tiles + 2 * (size_t)capacity), tiles, map->count, .capacity = capacity};
    thg_tile_map_reindex(map, layer_count);
    return true;
}

void thg_tile_map_destroy(tile_map *map, heap *heap)
{
    thg_heap_free(heap, map->entries);
    *map = (tile_map){0};
}

void thg_tile_map_reindex(tile_map *map, int32_t layer_count)
{
    int32_t slot_count = 2 * map->capacity;
    bool is_direct = slot_count >= layer_count;
    map->multiplier = is_direct ? 1 : GOLDEN_MULTIPLIER;
    map->shift = is_direct ? 0 : 32;
    for (int32_t left = slot_count; !is_direct && left > 1; left /= 2) map->shift--;
    memset(map->slots, 0, (size_t)slot_count * sizeof *map->slots);
    for (int32_t slot = 0; slot < slot_count; slot++) map->tiles[slot] = NULL;
    int32_t count = map->count;
    for (map->count = 0; map->count < count;)
        tile_map_set(map, map->entries[map->count].layer, map->entries[map->count].tile);
}
