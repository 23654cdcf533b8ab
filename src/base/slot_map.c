// A slot map's storage.
#include "base/slot_map.h"

#include <string.h>

bool thg_slot_map_reserve(slot_map *map, heap *heap, size_t item_size)
{
    return thg_id_pool_reserve_one(&map->ids, heap) &&
           thg_heap_grow(heap, &map->items, &map->capacity, map->ids.capacity, item_size);
}

void thg_slot_map_remove(slot_map *map, uint32_t index, size_t item_size)
{
    memset((char *)map->items + index * item_size, 0, item_size);
    thg_id_pool_release(&map->ids, index);
}

void thg_slot_map_destroy(slot_map *map, heap *heap)
{
    thg_heap_free(heap, map->items);
    thg_id_pool_destroy(&map->ids, heap);
}
