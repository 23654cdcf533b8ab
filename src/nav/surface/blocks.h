// Shared blocks, which are the immutable, reference-counted pieces of a surface, and the means to build them in
// parallel. Only the calling thread may allocate, so workers build blocks in scratch arenas, from which they are then
// copied. A block therefore holds offsets and no pointers.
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

// Adds a reference to a block, and returns the block. Both this and the release allow null.
void *thg_block_retain(void *shared);
void thg_block_release(heap *heap, void *shared);

// Fills in the header of a block whose contents are complete, and returns the block.
shared_block *thg_block_finish(shared_block *built, size_t size);

// A linear allocator of scratch memory.
typedef struct arena {
    char *base;
    size_t used, size;
} arena;

// Returns zeroed memory, aligned to 8 bytes. Returns null when the arena is full; the work is then redone in a larger
// one.
void *thg_arena_allocate(arena *scratch, size_t count, size_t element_size);

// How many more elements fit. A list of unknown length can be written at arena_top, and committed afterwards.
int32_t thg_arena_capacity_left(const arena *scratch, size_t element_size);
static inline void *arena_top(const arena *scratch) { return scratch->base + scratch->used; }
// Allocates a list that has already been written at the top of the arena.
void thg_arena_commit(arena *scratch, size_t count, size_t element_size);

// The bytes from an address in the arena to its top.
static inline uint32_t arena_offset(const arena *scratch, const void *from)
{
    return (uint32_t)((const char *)arena_top(scratch) - (const char *)from);
}

// Finishes the block that runs from `first` to the top of the arena.
static inline shared_block *arena_finish_block(const arena *scratch, shared_block *first)
{
    return thg_block_finish(first, arena_offset(scratch, first));
}

// The memory, threads and progress hook with which blocks are built.
typedef struct bake_context {
    heap *heap;
    const scheduler *scheduler;
    throng_bool (*progress)(float fraction, void *context); // may be null; false cancels
    void *progress_context;
    float progress_start, progress_end; // the fractions of the whole bake at which this stage starts and ends
} bake_context;

// Builds one block in `scratch`. Returns null when the arena is too small.
typedef shared_block *block_builder(int32_t item, arena *scratch, const void *context);

// Builds a block for each null entry of `blocks`, which is an array of `count` pointers to one kind of block.
throng_status thg_build_blocks(const bake_context *bake, block_builder *build, const void *context, void *blocks,
                               int32_t count, throng_error *error);

#endif
