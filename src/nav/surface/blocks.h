// Blocks: the immutable, reference-counted pieces of a surface. Workers build them in scratch memory, since only the
// calling thread may allocate, so a block holds offsets and no pointers.
#ifndef THRONG_NAV_SURFACE_BLOCKS_H
#define THRONG_NAV_SURFACE_BLOCKS_H

#include "base/compiler.h"
#include "base/tasks.h"

#include <stddef.h>

// The first member of every block.
typedef struct shared_block {
    volatile int32_t references;
    uint32_t size; // in bytes, this header included
    uint64_t hash; // of what follows the header
} shared_block;

// `shared` may be null. Returns it.
void *thg_block_retain(void *shared);
void thg_block_release(heap *heap, void *shared);

// Fills in the header of a block whose contents are complete, and returns it.
shared_block *thg_block_finish(shared_block *built, size_t size);

// Scratch memory, handed out in order.
typedef struct arena {
    char *base;
    size_t used, size;
} arena;

// Zeroed room, aligned to 8 bytes. Null when the arena is full; the work is then redone in a larger one.
void *thg_arena_allocate(arena *scratch, size_t count, size_t element_size);

// How many more elements fit. The next take gives their address, so a list can grow there and be claimed afterwards.
int32_t thg_arena_capacity_left(const arena *scratch, size_t element_size);
static inline void *arena_top(const arena *scratch) { return scratch->base + scratch->used; }
// Claims a list that has been written at the top.
void thg_arena_commit(arena *scratch, size_t count, size_t element_size);

// How far the top of the arena is from something in it.
static inline uint32_t arena_offset(const arena *scratch, const void *from)
{
    return (uint32_t)((const char *)arena_top(scratch) - (const char *)from);
}

// Seals the block that runs from `first` to the top of the arena.
static inline shared_block *arena_finish_block(const arena *scratch, shared_block *first)
{
    return thg_block_finish(first, arena_offset(scratch, first));
}

// Where blocks are made, and who hears of the progress.
typedef struct bake_context {
    heap *heap;
    const scheduler *scheduler;
    throng_bool (*progress)(float share, void *context); // may be null; false cancels
    void *progress_context;
    float progress_start, progress_end; // of the whole job, for the present stage
} bake_context;

// Builds one block in `scratch`. Null when that is too small.
typedef shared_block *block_builder(int32_t item, arena *scratch, const void *context);

// Fills each null entry of `blocks`, an array of `count` pointers to one kind of block.
throng_status thg_build_blocks(const bake_context *workshop, block_builder *make, const void *context, void *blocks,
                               int32_t count, throng_error *error);

#endif
