// Growing arrays of plain data: lists, and rosters, whose items have ids.
#ifndef THRONG_BASE_SLOT_MAP_H
#define THRONG_BASE_SLOT_MAP_H

#include "base/id_pool.h"

// All zero is an empty one.
#define LIST_OF(type)                                                        \
    struct {                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a declaration */ \
        int32_t count, capacity;                                             \
    }

// Makes room for `more` beyond the count. False when that is refused.
#define LIST_RESERVE(list, heap, more)      \
    ((more) <= INT32_MAX - (list)->count && \
     thg_heap_grow(heap, &(list)->items, &(list)->capacity, (list)->count + (more), sizeof *(list)->items))

// All zero is an empty one. The item of a free index is all zero.
typedef struct slot_map {
    id_pool ids;
    void *items;
    int32_t capacity;
} slot_map;

// Makes room for one more.
bool thg_slot_map_reserve(slot_map *roster, heap *heap, size_t item_size);
void thg_slot_map_remove(slot_map *roster, uint32_t index, size_t item_size);
void thg_slot_map_destroy(slot_map *roster, heap *heap);

static inline int32_t slot_map_count(const slot_map *roster) { return roster->ids.used - roster->ids.free_count; }

// Visits the index of each item.
#define FOR_EACH_INDEX(index, roster)                                \
    for (uint32_t index = 0; (index) < (uint32_t)(roster)->ids.used; \
         (index)++) /* NOLINT(bugprone-macro-parentheses) */         \
        if ((roster)->ids.generations[index] & 1)

#endif
