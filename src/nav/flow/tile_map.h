// A field's published tiles, by layer: an array in the order of insertion, and a hash table into it. Its size follows
// the tiles that it holds, and not the map. Once the table has a slot for every layer, a layer is its own hash.
#ifndef THRONG_NAV_FLOW_TILE_MAP_H
#define THRONG_NAV_FLOW_TILE_MAP_H

#include "nav/flow/flow_tile.h"

typedef struct tile_entry {
    flow_tile *tile; // may be null
    int32_t layer;
} tile_entry;

typedef struct tile_map {
    tile_entry *entries;
    int32_t *slots;    // twice the capacity; each is an entry's index plus 1, or 0
    flow_tile **tiles; // by slot: its entry's tile again, so that finding a tile takes one read
    int32_t count, capacity;
    uint32_t multiplier, shift; // the shift is 0 when a layer is its own hash
} tile_map;

// Makes room for `more` entries on a surface of `layer_count` layers. A map needs this once before any other use.
// Returns false when out of memory.
bool thg_tile_map_reserve(tile_map *map, heap *heap, int32_t more, int32_t layer_count);
void thg_tile_map_destroy(tile_map *map, heap *heap);

// Rebuilds the table, after entries have been removed or given other layers.
void thg_tile_map_reindex(tile_map *map, int32_t layer_count);

// The slot that has a layer's entry, or the empty slot where it belongs.
static inline int32_t *tile_map_slot(const tile_map *map, int32_t layer)
{
    uint32_t slot = (uint32_t)layer * map->multiplier >> map->shift;
    while (map->slots[slot] && map->entries[map->slots[slot] - 1].layer != layer)
        slot = (slot + 1) & (2 * (uint32_t)map->capacity - 1);
    return &map->slots[slot];
}

// A layer's tile, or null.
static inline flow_tile *tile_map_find(const tile_map *map, int32_t layer)
{
    return map->tiles[map->shift ? tile_map_slot(map, layer) - map->slots : layer];
}

// Sets a layer's tile, which may be null. A layer that has no entry gets one, for which there must be room.
static inline void tile_map_set(tile_map *map, int32_t layer, flow_tile *tile)
{
    int32_t *slot = tile_map_slot(map, layer);
    if (!*slot) *slot = ++map->count;
    map->entries[*slot - 1] = (tile_entry){tile, layer};
    map->tiles[slot - map->slots] = tile;
}

#endif
