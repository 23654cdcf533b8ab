// Allocating and growing arrays on the heap.
#ifndef THRONG_IO_SUPPORT_MEMORY_H
#define THRONG_IO_SUPPORT_MEMORY_H

#include <stddef.h>

// Allocates `count` zeroed items, which the caller frees. Returns null only when out of memory, even for a count of 0.
void *thg_io_allocate_zeroed(size_t count, size_t item_size);

// Returns `items` with space for `needed` items, growing `capacity` geometrically. When out of memory, returns null and
// leaves `items` valid.
void *thg_io_grow_array(void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
