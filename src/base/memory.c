// Aligned blocks over an allocator that knows nothing of alignment.
#include "base/memory.h"

#include "base/error.h"
#include "base/platform/platform.h"

#include <stdlib.h>
#include <string.h>

// The allocation that an aligned block lies in. This header is stored just before the block.
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

throng_status thg_heap_init(heap *heap, const throng_allocator *hooks, throng_error *error)
{
    if (hooks && !hooks->allocate != !hooks->release)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "allocator needs both allocate and release, or neither");
    *heap = (struct heap){.hooks = hooks ? *hooks : (throng_allocator){0}};
    return THRONG_OK;
}

void *thg_heap_allocate(heap *heap, size_t count, size_t element_size)
{
    const size_t overhead = sizeof(block_header) + CACHE_LINE;
    if (element_size && count > (SIZE_MAX - overhead) / element_size) return NULL;
    size_t size = count * element_size + overhead;
    char *start = heap->hooks.allocate ? heap->hooks.allocate(size, heap->hooks.context) : calloc(size, 1);
    if (!start) return NULL;
    if (heap->hooks.allocate)
        memset(start, 0, size);
    else
        thg_prefer_large_pages(start, size);
    heap->bytes_held += size;
    char *block = start + overhead - ((uintptr_t)start + overhead) % CACHE_LINE;
    memcpy(block - sizeof(block_header), &(block_header){start, size}, sizeof(block_header));
    return block;
}

void thg_heap_free(heap *heap, void *block)
{
    if (!block) return;
    block_header header;
    memcpy(&header, (char *)block - sizeof header, sizeof header);
    heap->bytes_held -= header.size;
    if (heap->hooks.release)
        heap->hooks.release(header.start, header.size, heap->hooks.context);
    else
        free(header.start);
}

bool thg_heap_grow(heap *heap, void *pointer_to_array, int32_t *capacity, int32_t needed, size_t element_size)
{
    if (needed <= *capacity) return true;
    int32_t doubled = *capacity < INT32_MAX / 2 ? *capacity * 2 : INT32_MAX;
    int32_t grown_capacity = needed > doubled ? needed : doubled;
    void *grown = thg_heap_allocate(heap, (size_t)grown_capacity, element_size);
    if (!grown) return false;
    void *old;
    memcpy(&old, pointer_to_array, sizeof old);
    if (old) memcpy(grown, old, (size_t)*capacity * element_size);
    thg_heap_free(heap, old);
    memcpy(pointer_to_array, &grown, sizeof grown);
    *capacity = grown_capacity;
    return true;
}
