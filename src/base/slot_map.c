#include "base/roster.h"

#include <string.h>

bool roster_reserve(roster *roster, heap *heap, size_t item_size)
{
    return id_pool_reserve_one(&roster->ids, heap) &&
           heap_grow(heap, &roster->items, &roster->capacity, roster->ids.capacity, item_size);
}

void roster_remove(roster *roster, uint32_t index, size_t item_size)
{
    memset((char *)roster->items + index * item_size, 0, item_size);
    id_pool_release(&roster->ids, index);
}

void roster_destroy(roster *roster, heap *heap)
{
    heap_free(heap, roster->items);
    id_pool_destroy(&roster->ids, heap);
}
