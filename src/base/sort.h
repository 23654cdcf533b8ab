// Sorting whose result is the same everywhere, which qsort's order of ties is not.
#ifndef THRONG_BASE_SORT_H
#define THRONG_BASE_SORT_H

#include <stdint.h>

// Sorts keys by a merge sort, in near linear time when they are nearly in order. `scratch` must hold half as many keys.
void thg_sort_keys(uint64_t *keys, int32_t count, uint64_t *scratch);

// The same, but faster for many keys in no order, which take a radix sort. `scratch` must hold as many keys.
void thg_sort_shuffled_keys(uint64_t *keys, int32_t count, uint64_t *scratch);

// The index of the first sorted key that is at least `bound`, or `count` when there is none.
int32_t thg_lower_bound_key(const uint64_t *keys, int32_t count, uint64_t bound);

#endif
