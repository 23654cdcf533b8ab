// Shared blocks and arenas, and the parallel loop that builds blocks in batches.
#include "nav/surface/blocks.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/platform/platform.h"
#include "base/serialize/checksum.h"

enum { MAX_BATCH_JOBS = 64, JOBS_PER_THREAD = 8, FIRST_ARENA_SIZE = 1 << 16, ALIGNMENT = 8, RECENT_BLOCKS = 256 };

void *thg_block_retain(void *shared)
{
    if (shared) thg_atomic32_fetch_add(&((shared_block *)shared)->references, 1);
    return shared;
}

void thg_block_release(heap *heap, void *shared)
{
    if (shared && thg_atomic32_fetch_add(&((shared_block *)shared)->references, -1) == 1) thg_heap_free(heap, shared);
}

shared_block *thg_block_finish(shared_block *built, size_t size)
{
    *built = (shared_block){1, (uint32_t)size, thg_xxh64_checksum((const uint8_t *)(built + 1), size - sizeof *built)};
    return built;
}

static size_t aligned_size(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

void *thg_arena_allocate(arena *scratch, size_t count, size_t element_size)
{
    size_t size = aligned_size(count * element_size);
    if (size > scratch->size - scratch->used) return NULL;
    void *used = memset(arena_top(scratch), 0, size);
    scratch->used += size;
    return used;
}

int32_t thg_arena_capacity_left(const arena *scratch, size_t element_size)
{
    size_t capacity = (scratch->size - scratch->used) / element_size;
    return capacity < INT32_MAX ? (int32_t)capacity : INT32_MAX;
}

void thg_arena_commit(arena *scratch, size_t count, size_t element_size)
{
    size_t size = count * element_size;
    memset((char *)arena_top(scratch) + size, 0, aligned_size(size) - size);
    scratch->used += aligned_size(size);
}

// The building of one block, in an arena of its own.
typedef struct block_job {
    arena scratch;
    int32_t item;
    shared_block *built;
} block_job;

typedef struct batch {
    block_builder *build;
    const void *context;
    block_job jobs[MAX_BATCH_JOBS];
    shared_block *recent[RECENT_BLOCKS]; // by hash: the last block that was copied to the heap
} batch;

static void run_block_job(int32_t index, void *context)
{
    batch *batch = context;
    block_job *block_job = &batch->jobs[index];
    if (block_job->built) return;
    block_job->scratch.used = 0;
    block_job->built = batch->build(block_job->item, &block_job->scratch, batch->context);
}

// Replaces an arena with an empty one that is four times as large. Returns false when out of memory.
static bool grow_arena(heap *heap, arena *scratch)
{
    size_t size = scratch->size ? scratch->size * 4 : FIRST_ARENA_SIZE;
    thg_heap_free(heap, scratch->base);
    *scratch = (arena){.base = thg_heap_allocate(heap, size, 1), .size = size};
    return scratch->base != NULL;
}

// Runs a batch's jobs, and repeats in a larger arena each one that did not fit. Returns false when out of memory.
static bool run_batch(const bake_context *bake, batch *batch, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (!batch->jobs[i].scratch.base && !grow_arena(bake->heap, &batch->jobs[i].scratch)) return false;
    for (bool finished = false; !finished;) {
        thg_scheduler_run(bake->scheduler, run_block_job, count, batch);
        finished = true;
        for (int32_t i = 0; i < count; i++) {
            if (batch->jobs[i].built) continue;
            if (!grow_arena(bake->heap, &batch->jobs[i].scratch)) return false;
            finished = false;
        }
    }
    return true;
}

// Copies a block to the heap, unless a recent one is equal to it. All the tiles of an open floor then share a few
// blocks, which stay in the cache. Returns null when out of memory.
static shared_block *copy_or_share(heap *heap, batch *batch, const shared_block *built)
{
    shared_block **recent = &batch->recent[built->hash % RECENT_BLOCKS];
    if (*recent && (*recent)->hash == built->hash && (*recent)->size == built->size &&
        memcmp(*recent + 1, built + 1, built->size - sizeof *built) == 0)
        return thg_block_retain(*recent);
    *recent = thg_heap_allocate(heap, built->size, 1);
    return *recent ? memcpy(*recent, built, built->size) : NULL;
}

// Copies a batch's blocks from their arenas to the heap. Returns false when out of memory.
static bool copy_batch_to_heap(heap *heap, batch *batch, int32_t count, char *blocks)
{
    for (const block_job *block_job = batch->jobs; block_job < batch->jobs + count; block_job++) {
        void *copy = copy_or_share(heap, batch, block_job->built);
        if (!copy) return false;
        memcpy(blocks + (size_t)block_job->item * sizeof copy, &copy, sizeof copy);
    }
    return true;
}

static bool is_missing(const char *blocks, int32_t item)
{
    void *entry;
    memcpy(&entry, blocks + (size_t)item * sizeof entry, sizeof entry);
    return !entry;
}

static throng_status run_batches(const bake_context *bake, batch *batch, char *blocks, int32_t count,
                                 throng_error *error)
{
    int32_t threads = bake->scheduler->threads;
    int32_t jobs = threads == 1 ? 1 : min_int(threads * JOBS_PER_THREAD, MAX_BATCH_JOBS);
    for (int32_t next = 0; next < count;) {
        int32_t used = 0;
        for (; next < count && used < jobs; next++) {
            if (!is_missing(blocks, next)) continue;
            batch->jobs[used].item = next;
            batch->jobs[used++].built = NULL;
        }
        if (!run_batch(bake, batch, used) || !copy_batch_to_heap(bake->heap, batch, used, blocks))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a surface");
        float fraction = (float)next / (float)count;
        fraction = min_float(bake->progress_start + (bake->progress_end - bake->progress_start) * fraction,
                             bake->progress_end);
        if (bake->progress && !bake->progress(fraction, bake->progress_context))
            return FAIL(error, THRONG_ERROR_CANCELLED, "the bake was cancelled by its progress hook");
    }
    return THRONG_OK;
}

throng_status thg_build_blocks(const bake_context *bake, block_builder *build, const void *context, void *blocks,
                               int32_t count, throng_error *error)
{
    batch batch = {.build = build, .context = context};
    throng_status status = run_batches(bake, &batch, blocks, count, error);
    for (int32_t i = 0; i < MAX_BATCH_JOBS; i++) thg_heap_free(bake->heap, batch.jobs[i].scratch.base);
    return status;
}
