// Sorting whose result is the same everywhere, which qsort's order of ties is not.
#ifndef THRONG_BASE_SORT_H
#define THRONG_BASE_SORT_H

#include <stdint.h>

// A merge sort that is near linear on keys that are nearly in order. `scratch` holds half as many keys.
void thg_sort_keys(uint64_t *keys, int32_t count, uint64_t *scratch);

// The index of the first of some sorted keys that is at least `bound`, or `count`.
int32_t thg_lower_bound_key(const uint64_t *keys, int32_t count, uint64_t bound);

#endif
