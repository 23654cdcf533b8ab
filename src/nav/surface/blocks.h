// Blocks: the immutable, reference-counted pieces of a surface. Workers build them in scratch memory, since only the
// calling thread may allocate, so a block holds offsets and no pointers.
#ifndef THRONG_NAV_BLOCKS_H
#define THRONG_NAV_BLOCKS_H

#include "base/compiler.h"
#include "base/tasks.h"

#include <stddef.h>

// The first member of every block.
typedef struct block {
    volatile int32_t references;
    uint32_t size; // in bytes, this header included
    uint64_t hash; // of what follows the header
} block;

// `shared` may be null. Returns it.
void *block_share(void *shared);
void block_release(heap *heap, void *shared);

// Fills in the header of a block whose contents are complete, and returns it.
block *block_seal(block *built, size_t size);

// Scratch memory, handed out in order.
typedef struct arena {
    char *base;
    size_t used, size;
} arena;

// Zeroed room, aligned to 8 bytes. Null when the arena is full; the work is then redone in a larger one.
void *arena_take(arena *scratch, size_t count, size_t element_size);

// How many more elements fit. The next take gives their address, so a list can grow there and be claimed afterwards.
int32_t arena_room(const arena *scratch, size_t element_size);
static inline void *arena_top(const arena *scratch) { return scratch->base + scratch->used; }
// Claims a list that has been written at the top.
void arena_claim(arena *scratch, size_t count, size_t element_size);

// How far the top of the arena is from something in it.
static inline uint32_t arena_offset(const arena *scratch, const void *from)
{
    return (uint32_t)((const char *)arena_top(scratch) - (const char *)from);
}

// Seals the block that runs from `first` to the top of the arena.
static inline block *arena_seal(const arena *scratch, block *first)
{
    return block_seal(first, arena_offset(scratch, first));
}

// Where blocks are made, and who hears of the progress.
typedef struct workshop {
    heap *heap;
    const scheduler *scheduler;
    throng_bool (*progress)(float share, void *context); // may be null; false cancels
    void *progress_context;
    float share_before, share_after; // of the whole job, for the present stage
} workshop;

// Builds one block in `scratch`. Null when that is too small.
typedef block *block_maker(int32_t item, arena *scratch, const void *context);

// Fills each null entry of `blocks`, an array of `count` pointers to one kind of block.
throng_status make_blocks(const workshop *workshop, block_maker *make, const void *context, void *blocks, int32_t count,
                          throng_error *error);

#endif
