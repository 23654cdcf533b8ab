// A merge sort and a binary search, over 64-bit keys.
#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_INSERTION_SORT_COUNT = 12 };

static void insertion_sort(uint64_t *keys, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        int32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

void thg_sort_keys(uint64_t *keys, int32_t count, uint64_t *scratch)
{
    if (count <= MAX_INSERTION_SORT_COUNT) {
        insertion_sort(keys, count);
        return;
    }
    int32_t half = count / 2;
    thg_sort_keys(keys, half, scratch);
    thg_sort_keys(keys + half, count - half, scratch);
    if (keys[half - 1] <= keys[half]) return;

    // Keys of the left half that are below all of the right half are already in place.
    int32_t out = thg_lower_bound_key(keys, half, keys[half]), left_count = half - out, left = 0, right = half;
    memcpy(scratch, keys + out, (size_t)left_count * sizeof *keys);
    while (left < left_count && right < count) {
        bool from_right = keys[right] < scratch[left];
        keys[out++] = from_right ? keys[right] : scratch[left];
        right += from_right;
        left += !from_right;
    }
    memcpy(keys + out, scratch + left, (size_t)(left_count - left) * sizeof *keys);
}

int32_t thg_lower_bound_key(const uint64_t *keys, int32_t count, uint64_t bound)
{
    if (count == 0 || keys[0] >= bound) return 0;
    if (keys[count - 1] < bound) return count;
    int32_t low = 0, high = count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (keys[middle] < bound)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
