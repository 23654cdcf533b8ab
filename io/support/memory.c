// Allocating and growing arrays on the heap.
#include "support/memory.h"

#include <stdint.h>
#include <stdlib.h>

void *thg_io_allocate_zeroed(size_t count, size_t item_size) { return calloc(count ? count : 1, item_size); }

void *thg_io_grow_array(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity) return items;
    size_t larger = *capacity * 2 > needed ? *capacity * 2 : needed + 16;
    void *grown = larger <= SIZE_MAX / item_size ? realloc(items, larger * item_size) : NULL;
    if (grown) *capacity = larger;
    return grown;
}
