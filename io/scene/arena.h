// Memory that lasts as long as a scene, and is freed all at once.
#ifndef THRONG_IO_SCENE_ARENA_H
#define THRONG_IO_SCENE_ARENA_H

#include "json/document.h"

// Initialise it to zero.
typedef struct memory_arena {
    void **blocks;
    size_t count, capacity;
} memory_arena;

// Allocates `count` zeroed items. Returns null when out of memory.
void *thg_io_arena_allocate(memory_arena *arena, size_t count, size_t item_size);

// Copies a node and its ancestors from the stack into an arena, so that a later error can point at it. The copy has no
// error to report to: see node_with_error. Returns null when out of memory.
const doc_node *thg_io_keep_node(memory_arena *arena, const doc_node *node);

void thg_io_arena_free(memory_arena *arena);

#endif
