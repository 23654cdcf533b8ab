#include "base/slot_map.h"

#include <string.h>

bool thg_slot_map_reserve(slot_map *roster, heap *heap, size_t item_size)
{
    return thg_id_pool_reserve_one(&roster->ids, heap) &&
           thg_heap_grow(heap, &roster->items, &roster->capacity, roster->ids.capacity, item_size);
}

void thg_slot_map_remove(slot_map *roster, uint32_t index, size_t item_size)
{
    memset((char *)roster->items + index * item_size, 0, item_size);
    thg_id_pool_release(&roster->ids, index);
}

void thg_slot_map_destroy(slot_map *roster, heap *heap)
{
    thg_heap_free(heap, roster->items);
    thg_id_pool_destroy(&roster->ids, heap);
}
