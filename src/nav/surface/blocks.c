#include "nav/surface/blocks.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/platform/platform.h"

enum { MAX_BENCHES = 64, BENCHES_PER_THREAD = 8, FIRST_ARENA_SIZE = 1 << 16, ALIGNMENT = 8 };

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
    *built = (shared_block){1, (uint32_t)size, hash_bytes(0, built + 1, size - sizeof *built)};
    return built;
}

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

void *thg_arena_allocate(arena *scratch, size_t count, size_t element_size)
{
    size_t size = aligned(count * element_size);
    if (size > scratch->size - scratch->used) return NULL;
    void *taken = memset(arena_top(scratch), 0, size);
    scratch->used += size;
    return taken;
}

int32_t thg_arena_capacity_left(const arena *scratch, size_t element_size)
{
    size_t room = (scratch->size - scratch->used) / element_size;
    return room < INT32_MAX ? (int32_t)room : INT32_MAX;
}

void thg_arena_commit(arena *scratch, size_t count, size_t element_size)
{
    size_t size = count * element_size;
    memset((char *)arena_top(scratch) + size, 0, aligned(size) - size);
    scratch->used += aligned(size);
}

// One item being worked on.
typedef struct bench {
    arena scratch;
    int32_t item;
    shared_block *made;
} bench;

typedef struct batch {
    block_builder *make;
    const void *context;
    bench benches[MAX_BENCHES];
} batch;

static void work_at_bench(int32_t index, void *context)
{
    batch *batch = context;
    bench *bench = &batch->benches[index];
    if (bench->made) return;
    bench->scratch.used = 0;
    bench->made = batch->make(bench->item, &bench->scratch, batch->context);
}

static bool enlarge(heap *heap, arena *scratch)
{
    size_t size = scratch->size ? scratch->size * 4 : FIRST_ARENA_SIZE;
    thg_heap_free(heap, scratch->base);
    *scratch = (arena){.base = thg_heap_allocate(heap, size, 1), .size = size};
    return scratch->base != NULL;
}

static bool finish_batch(const bake_context *workshop, batch *batch, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (!batch->benches[i].scratch.base && !enlarge(workshop->heap, &batch->benches[i].scratch)) return false;
    for (bool finished = false; !finished;) {
        thg_scheduler_run(workshop->scheduler, work_at_bench, count, batch);
        finished = true;
        for (int32_t i = 0; i < count; i++) {
            if (batch->benches[i].made) continue;
            if (!enlarge(workshop->heap, &batch->benches[i].scratch)) return false;
            finished = false;
        }
    }
    return true;
}

static bool keep_batch(heap *heap, const batch *batch, int32_t count, char *blocks)
{
    for (const bench *bench = batch->benches; bench < batch->benches + count; bench++) {
        void *kept = thg_heap_allocate(heap, bench->made->size, 1);
        if (!kept) return false;
        memcpy(kept, bench->made, bench->made->size);
        memcpy(blocks + (size_t)bench->item * sizeof kept, &kept, sizeof kept);
    }
    return true;
}

static bool is_missing(const char *blocks, int32_t item)
{
    void *entry;
    memcpy(&entry, blocks + (size_t)item * sizeof entry, sizeof entry);
    return !entry;
}

static throng_status run_batches(const bake_context *workshop, batch *batch, char *blocks, int32_t count,
                                 throng_error *error)
{
    int32_t threads = workshop->scheduler->threads;
    int32_t benches = threads == 1 ? 1 : min_int(threads * BENCHES_PER_THREAD, MAX_BENCHES);
    for (int32_t next = 0; next < count;) {
        int32_t taken = 0;
        for (; next < count && taken < benches; next++) {
            if (!is_missing(blocks, next)) continue;
            batch->benches[taken].item = next;
            batch->benches[taken++].made = NULL;
        }
        if (!finish_batch(workshop, batch, taken) || !keep_batch(workshop->heap, batch, taken, blocks))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a surface");
        float share = (float)next / (float)count;
        share = min_float(workshop->progress_start + (workshop->progress_end - workshop->progress_start) * share,
                          workshop->progress_end);
        if (workshop->progress && !workshop->progress(share, workshop->progress_context))
            return FAIL(error, THRONG_ERROR_CANCELLED, "the bake was cancelled by its progress hook");
    }
    return THRONG_OK;
}

throng_status thg_build_blocks(const bake_context *workshop, block_builder *make, const void *context, void *blocks,
                               int32_t count, throng_error *error)
{
    batch batch = {.make = make, .context = context};
    throng_status status = run_batches(workshop, &batch, blocks, count, error);
    for (int32_t i = 0; i < MAX_BENCHES; i++) thg_heap_free(workshop->heap, batch.benches[i].scratch.base);
    return status;
}
