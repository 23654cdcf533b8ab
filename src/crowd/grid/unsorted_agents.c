// The spatial hash of the agents that are not in the neighbour grid.
#include "crowd/grid/unsorted_agents.h"

#include "base/compiler.h"

enum { AGENTS_PER_BUCKET = 4 };

bool thg_unsorted_agents_reserve(unsorted_agents *unsorted, heap *heap, int32_t capacity)
{
    int32_t buckets = 1, words = capacity / 32 + 1;
    while (buckets * AGENTS_PER_BUCKET < capacity) buckets *= 2;
    int32_t *block = thg_heap_allocate(heap, (size_t)words + (size_t)buckets + 2 * (size_t)capacity, sizeof *block);
    if (!block) return false;
    thg_unsorted_agents_destroy(unsorted, heap);
    *unsorted = (struct unsorted_agents){
        (uint32_t *)block, (unsorted_link *)(block + words + buckets), block + words, (uint32_t)buckets - 1, words, 0};
    return true;
}

void thg_unsorted_agents_destroy(unsorted_agents *unsorted, heap *heap) { thg_heap_free(heap, unsorted->slot_bits); }

void thg_unsorted_agents_remove(unsorted_agents *unsorted, int32_t slot)
{
    if (!is_unsorted(unsorted, slot)) return;
    unsorted_link link = unsorted->links[slot];
    *(link.previous < 0 ? &unsorted->bucket_heads[~link.previous] : &unsorted->links[link.previous].next) = link.next;
    if (link.next) unsorted->links[link.next - 1].previous = link.previous;
    unsorted->slot_bits[slot / 32] &= ~(1u << slot % 32);
    unsorted->count--;
}

void thg_unsorted_agents_add(unsorted_agents *unsorted, int32_t slot, const body *body)
{
    thg_unsorted_agents_remove(unsorted, slot);
    int32_t bucket = (int32_t)unsorted_bucket(unsorted, unsorted_cell(body->x), unsorted_cell(body->z));
    int32_t next = unsorted->bucket_heads[bucket];
    unsorted->links[slot] = (unsorted_link){~bucket, next};
    if (next) unsorted->links[next - 1].previous = slot;
    unsorted->bucket_heads[bucket] = slot + 1;
    unsorted->slot_bits[slot / 32] |= 1u << slot % 32;
    unsorted->count++;
}

void thg_unsorted_agents_clear(unsorted_agents *unsorted)
{
    for (int32_t word = 0; unsorted->count; word++)
        for (uint32_t *bits = &unsorted->slot_bits[word]; *bits; *bits &= *bits - 1, unsorted->count--) {
            int32_t previous = unsorted->links[word * 32 + lowest_set_bit(*bits)].previous;
            if (previous < 0) unsorted->bucket_heads[~previous] = 0;
        }
}
