// Sheets in order of a distance, and then of their index: a binary heap that holds each at most once.
#ifndef THRONG_NAV_SHEET_QUEUE_H
#define THRONG_NAV_SHEET_QUEUE_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct sheet_queue {
    uint64_t *entries;  // the bits of a distance, above the index
    int32_t *positions; // by sheet: its place in `entries` plus 1, or 0
    int32_t count;
    uint64_t hash; // of the entries, in any order
} sheet_queue;

bool sheet_queue_create(sheet_queue *queue, heap *heap, int32_t sheets);
void sheet_queue_destroy(sheet_queue *queue, heap *heap);
void sheet_queue_clear(sheet_queue *queue);
// `to` must be empty.
void sheet_queue_copy(sheet_queue *to, const sheet_queue *from);

// Adds a sheet, or brings it forward. The distance must not be negative.
void sheet_queue_offer(sheet_queue *queue, int32_t sheet, float distance);
void sheet_queue_remove(sheet_queue *queue, int32_t sheet);

// Adds to each sheet's distance what `change` gives for it.
void sheet_queue_adjust(sheet_queue *queue, float (*change)(int32_t sheet, const void *context), const void *context);

// The queue must not be empty.
int32_t sheet_queue_pop(sheet_queue *queue);

// Infinite for an empty queue.
static inline float sheet_queue_least(const sheet_queue *queue)
{
    return queue->count ? float_from_bits((uint32_t)(queue->entries[0] >> 32)) : INFINITY;
}

#endif
