// Memory that lasts as long as a scene, and is freed all at once.
#include "scene/arena.h"

#include "support/memory.h"

#include <stdlib.h>

void *thg_io_arena_allocate(memory_arena *arena, size_t count, size_t item_size)
{
    void **blocks = thg_io_grow_array(arena->blocks, &arena->capacity, arena->count + 1, sizeof *blocks);
    if (!blocks) return NULL;
    arena->blocks = blocks;
    return blocks[arena->count++] = thg_io_allocate_zeroed(count, item_size);
}

const doc_node *thg_io_keep_node(memory_arena *arena, const doc_node *node)
{
    size_t depth = 1;
    for (const doc_node *ancestor = node->parent; ancestor; ancestor = ancestor->parent) depth++;
    doc_node *copies = thg_io_arena_allocate(arena, depth, sizeof *copies);
    for (size_t i = 0; copies && node; i++, node = node->parent) {
        copies[i] = node_with_error(node, NULL);
        if (node->parent) copies[i].parent = &copies[i + 1];
    }
    return copies;
}

void thg_io_arena_free(memory_arena *arena)
{
    for (size_t i = 0; i < arena->count; i++) free(arena->blocks[i]);
    free(arena->blocks);
}
