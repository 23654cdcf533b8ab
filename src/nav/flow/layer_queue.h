// A priority queue of tile layers, by distance and then by index: an indexed binary heap, which holds each layer at
// most once.
#ifndef THRONG_NAV_FLOW_LAYER_QUEUE_H
#define THRONG_NAV_FLOW_LAYER_QUEUE_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct layer_queue {
    uint64_t *entries;  // a distance's bits << 32 | a layer's index
    int32_t *positions; // by layer: its position in `entries` plus 1, or 0
    int32_t count;
    uint64_t hash; // a sum over the entries, so their order does not matter
} layer_queue;

bool thg_layer_queue_create(layer_queue *queue, heap *heap, int32_t layer_count);
void thg_layer_queue_destroy(layer_queue *queue, heap *heap);
void thg_layer_queue_clear(layer_queue *queue);

// Adds a layer, or lowers its distance if it is already queued. The distance must not be negative.
void thg_layer_queue_push(layer_queue *queue, int32_t layer, float distance);
void thg_layer_queue_remove(layer_queue *queue, int32_t layer);

// Removes and returns the nearest layer. The queue must not be empty.
int32_t thg_layer_queue_pop(layer_queue *queue);

// The distance of the entry at a position.
static inline float layer_queue_distance(const layer_queue *queue, int32_t position)
{
    return float_from_bits((uint32_t)(queue->entries[position] >> 32));
}

// The least distance in the queue; infinite when it is empty.
static inline float layer_queue_min_distance(const layer_queue *queue)
{
    return queue->count ? layer_queue_distance(queue, 0) : INFINITY;
}

#endif
