// Growing arrays of plain data: lists, and slot maps, whose items have ids.
#ifndef THRONG_BASE_SLOT_MAP_H
#define THRONG_BASE_SLOT_MAP_H

#include "base/id_pool.h"

// A growing array of `type`. All zero is an empty list.
#define LIST_OF(type)                                                        \
    struct {                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a declaration */ \
        int32_t count, capacity;                                             \
    }

// Makes room for `more` items beyond the count. False when out of memory.
#define LIST_RESERVE(list, heap, more)      \
    ((more) <= INT32_MAX - (list)->count && \
     thg_heap_grow(heap, &(list)->items, &(list)->capacity, (list)->count + (more), sizeof *(list)->items))

// Items stored by the index of their ids. All zero is an empty map. The item of a free index is all zero.
typedef struct slot_map {
    id_pool ids;
    void *items;
    int32_t capacity;
} slot_map;

// Makes room for one more item. False when out of memory.
bool thg_slot_map_reserve(slot_map *map, heap *heap, size_t item_size);
void thg_slot_map_remove(slot_map *map, uint32_t index, size_t item_size);
void thg_slot_map_destroy(slot_map *map, heap *heap);

static inline int32_t slot_map_count(const slot_map *map) { return map->ids.used - map->ids.free_count; }

// Loops over the index of each item of a slot map.
#define FOR_EACH_INDEX(index, map)                                                                                    \
    for (uint32_t index = 0; (index) < (uint32_t)(map)->ids.used; (index)++) /* NOLINT(bugprone-macro-parentheses) */ \
        if ((map)->ids.generations[index] & 1)

#endif
