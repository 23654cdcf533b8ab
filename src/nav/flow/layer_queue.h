// Sheets in order of a distance, and then of their index: a binary heap that holds each at most once.
#ifndef THRONG_NAV_FLOW_LAYER_QUEUE_H
#define THRONG_NAV_FLOW_LAYER_QUEUE_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct layer_queue {
    uint64_t *entries;  // the bits of a distance, above the index
    int32_t *positions; // by sheet: its place in `entries` plus 1, or 0
    int32_t count;
    uint64_t hash; // of the entries, in any order
} layer_queue;

bool thg_layer_queue_create(layer_queue *queue, heap *heap, int32_t sheets);
void thg_layer_queue_destroy(layer_queue *queue, heap *heap);
void thg_layer_queue_clear(layer_queue *queue);
// `to` must be empty.
void thg_layer_queue_copy(layer_queue *to, const layer_queue *from);

// Adds a sheet, or brings it forward. The distance must not be negative.
void thg_layer_queue_push(layer_queue *queue, int32_t sheet, float distance);
void thg_layer_queue_remove(layer_queue *queue, int32_t sheet);

// Adds to each sheet's distance what `change` gives for it.
void thg_layer_queue_adjust(layer_queue *queue, float (*change)(int32_t sheet, const void *context),
                            const void *context);

// The queue must not be empty.
int32_t thg_layer_queue_pop(layer_queue *queue);

// Infinite for an empty queue.
static inline float layer_queue_min_distance(const layer_queue *queue)
{
    return queue->count ? float_from_bits((uint32_t)(queue->entries[0] >> 32)) : INFINITY;
}

#endif
