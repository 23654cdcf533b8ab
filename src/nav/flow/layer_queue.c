// The indexed binary heap of tile layers.
#include "nav/flow/layer_queue.h"

#include "base/hash.h"

bool thg_layer_queue_create(layer_queue *queue, heap *heap, int32_t layer_count)
{
    *queue = (layer_queue){.entries = thg_heap_allocate(heap, (size_t)layer_count, sizeof(uint64_t)),
                           .positions = thg_heap_allocate(heap, (size_t)layer_count, sizeof(int32_t))};
    return queue->entries && queue->positions;
}

void thg_layer_queue_destroy(layer_queue *queue, heap *heap)
{
    thg_heap_free(heap, queue->entries);
    thg_heap_free(heap, queue->positions);
}

void thg_layer_queue_clear(layer_queue *queue)
{
    while (queue->count) queue->positions[(uint32_t)queue->entries[--queue->count]] = 0;
    queue->hash = 0;
}

static void set_entry(layer_queue *queue, int32_t position, uint64_t entry)
{
    queue->entries[position] = entry;
    queue->positions[(uint32_t)entry] = position + 1;
}

// Moves an entry up or down from a vacant position to where it belongs.
static void sift(layer_queue *queue, int32_t position, uint64_t entry)
{
    for (; position && entry < queue->entries[(position - 1) / 2]; position = (position - 1) / 2)
        set_entry(queue, position, queue->entries[(position - 1) / 2]);
    for (int32_t child; (child = 2 * position + 1) < queue->count; position = child) {
        child += child + 1 < queue->count && queue->entries[child + 1] < queue->entries[child];
        if (entry <= queue->entries[child]) break;
        set_entry(queue, position, queue->entries[child]);
    }
    set_entry(queue, position, entry);
}

void thg_layer_queue_push(layer_queue *queue, int32_t layer, float distance)
{
    uint64_t entry = (uint64_t)float_bits(distance) << 32 | (uint32_t)layer;
    int32_t position = queue->positions[layer] - 1;
    if (position < 0)
        position = queue->count++;
    else if (entry < queue->entries[position])
        queue->hash -= hash_add(0, queue->entries[position]);
    else
        return;
    queue->hash += hash_add(0, entry);
    sift(queue, position, entry);
}

void thg_layer_queue_remove(layer_queue *queue, int32_t layer)
{
    int32_t position = queue->positions[layer] - 1;
    if (position < 0) return;
    queue->hash -= hash_add(0, queue->entries[position]);
    queue->positions[layer] = 0;
    if (position < --queue->count) sift(queue, position, queue->entries[queue->count]);
}

int32_t thg_layer_queue_pop(layer_queue *queue)
{
    int32_t layer = (int32_t)(uint32_t)queue->entries[0];
    thg_layer_queue_remove(queue, layer);
    return layer;
}
