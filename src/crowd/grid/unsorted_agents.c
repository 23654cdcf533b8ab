#include "crowd/strays.h"

#include "base/compiler.h"

enum { AGENTS_PER_BUCKET = 4 };

bool strays_reserve(strays *strays, heap *heap, int32_t capacity)
{
    int32_t buckets = 1, words = capacity / 32 + 1;
    while (buckets * AGENTS_PER_BUCKET < capacity) buckets *= 2;
    int32_t *block = heap_allocate(heap, (size_t)words + (size_t)buckets + 2 * (size_t)capacity, sizeof *block);
    if (!block) return false;
    strays_destroy(strays, heap);
    *strays = (struct strays){
        (uint32_t *)block, (stray_link *)(block + words + buckets), block + words, (uint32_t)buckets - 1, words, 0};
    return true;
}

void strays_destroy(strays *strays, heap *heap) { heap_free(heap, strays->marks); }

void strays_drop(strays *strays, int32_t slot)
{
    if (!is_stray(strays, slot)) return;
    stray_link link = strays->links[slot];
    *(link.before < 0 ? &strays->firsts[~link.before] : &strays->links[link.before].after) = link.after;
    if (link.after) strays->links[link.after - 1].before = link.before;
    strays->marks[slot / 32] &= ~(1u << slot % 32);
    strays->count--;
}

void strays_add(strays *strays, int32_t slot, const body *body)
{
    strays_drop(strays, slot);
    int32_t bucket = (int32_t)stray_bucket(strays, stray_square(body->x), stray_square(body->z));
    int32_t after = strays->firsts[bucket];
    strays->links[slot] = (stray_link){~bucket, after};
    if (after) strays->links[after - 1].before = slot;
    strays->firsts[bucket] = slot + 1;
    strays->marks[slot / 32] |= 1u << slot % 32;
    strays->count++;
}

void strays_clear(strays *strays)
{
    for (int32_t word = 0; strays->count; word++)
        for (uint32_t *marks = &strays->marks[word]; *marks; *marks &= *marks - 1, strays->count--) {
            int32_t before = strays->links[word * 32 + lowest_set_bit(*marks)].before;
            if (before < 0) strays->firsts[~before] = 0;
        }
}
