// Counted, aligned memory from the allocator hooks of a world or a level. It is never allocated on a worker thread,
// since the hooks are the game's code.
#ifndef THRONG_BASE_MEMORY_H
#define THRONG_BASE_MEMORY_H

#include "throng/types.h"

#include <stdbool.h>

enum { CACHE_LINE = 64 };

typedef struct heap {
    throng_allocator hooks;
    uint64_t bytes_held;
} heap;

// `hooks` may be null, or hold no functions, for the C library's allocator.
throng_status thg_heap_init(heap *heap, const throng_allocator *hooks, throng_error *error);

// Allocates `count` zeroed elements, aligned to a cache line. Null when out of memory.
void *thg_heap_allocate(heap *heap, size_t count, size_t element_size);

// Frees a block, which may be null.
void thg_heap_free(heap *heap, void *block);

// Grows the array behind `pointer_to_array` to hold at least `needed` elements, by doubling. It keeps its contents and
// the new part is zero. On failure nothing changes.
bool thg_heap_grow(heap *heap, void *pointer_to_array, int32_t *capacity, int32_t needed, size_t element_size);

#endif
