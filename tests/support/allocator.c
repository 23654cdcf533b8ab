#include "support/allocator.h"

#include "support/test.h"

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(size_t size, void *context)
{
    ledger *ledger = context;
    if (++ledger->requests == ledger->refused_request) return NULL;
    block_header *header = malloc(sizeof *header + size);
    assert_that(header, "out of memory for %zu bytes", size);
    header->size = size;
    ledger->bytes_held += (int64_t)size;
    return memset(header + 1, 0xa5, size);
}

static void release(void *block, size_t size, void *context)
{
    ledger *ledger = context;
    block_header *header = (block_header *)block - 1;
    assert_int_equal(size, header->size);
    ledger->bytes_held -= (int64_t)size;
    memset(block, 0xdd, size);
    free(header);
}

throng_allocator ledger_allocator(ledger *ledger) { return (throng_allocator){allocate, release, ledger}; }
