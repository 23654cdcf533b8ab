#include "crowd/grid/unsorted_agents.h"

#include "base/compiler.h"

enum { AGENTS_PER_BUCKET = 4 };

bool thg_unsorted_agents_reserve(unsorted_agents *strays, heap *heap, int32_t capacity)
{
    int32_t buckets = 1, words = capacity / 32 + 1;
    while (buckets * AGENTS_PER_BUCKET < capacity) buckets *= 2;
    int32_t *block = thg_heap_allocate(heap, (size_t)words + (size_t)buckets + 2 * (size_t)capacity, sizeof *block);
    if (!block) return false;
    thg_unsorted_agents_destroy(strays, heap);
    *strays = (struct unsorted_agents){
        (uint32_t *)block, (unsorted_link *)(block + words + buckets), block + words, (uint32_t)buckets - 1, words, 0};
    return true;
}

void thg_unsorted_agents_destroy(unsorted_agents *strays, heap *heap) { thg_heap_free(heap, strays->slot_bits); }

void thg_unsorted_agents_remove(unsorted_agents *strays, int32_t slot)
{
    if (!is_unsorted(strays, slot)) return;
    unsorted_link link = strays->links[slot];
    *(link.previous < 0 ? &strays->bucket_heads[~link.previous] : &strays->links[link.previous].next) = link.next;
    if (link.next) strays->links[link.next - 1].previous = link.previous;
    strays->slot_bits[slot / 32] &= ~(1u << slot % 32);
    strays->count--;
}

void thg_unsorted_agents_add(unsorted_agents *strays, int32_t slot, const body *body)
{
    thg_unsorted_agents_remove(strays, slot);
    int32_t bucket = (int32_t)unsorted_bucket(strays, unsorted_cell(body->x), unsorted_cell(body->z));
    int32_t after = strays->bucket_heads[bucket];
    strays->links[slot] = (unsorted_link){~bucket, after};
    if (after) strays->links[after - 1].previous = slot;
    strays->bucket_heads[bucket] = slot + 1;
    strays->slot_bits[slot / 32] |= 1u << slot % 32;
    strays->count++;
}

void thg_unsorted_agents_clear(unsorted_agents *strays)
{
    for (int32_t word = 0; strays->count; word++)
        for (uint32_t *marks = &strays->slot_bits[word]; *marks; *marks &= *marks - 1, strays->count--) {
            int32_t before = strays->links[word * 32 + lowest_set_bit(*marks)].previous;
            if (before < 0) strays->bucket_heads[~before] = 0;
        }
}
