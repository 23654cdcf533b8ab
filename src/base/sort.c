// A merge sort, a radix sort and a binary search, over 64-bit keys.
#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

enum { MAX_INSERTION_SORT_COUNT = 12, MIN_RADIX_SORT_COUNT = 512, RADIX_BITS = 8, RADIX = 1 << RADIX_BITS };
// Keys are nearly in order if fewer than one in this many is below the one before it.
enum { NEARLY_SORTED_RUN = 8 };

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

// Copies keys in order of one digit, and otherwise in their present order.
static void sort_by_digit(const uint64_t *keys, int32_t count, int shift, uint64_t *sorted)
{
    int32_t starts[RADIX + 1] = {0};
    for (int32_t i = 0; i < count; i++) starts[(keys[i] >> shift & (RADIX - 1)) + 1]++;
    for (int digit = 1; digit < RADIX; digit++) starts[digit] += starts[digit - 1];
    for (int32_t i = 0; i < count; i++) sorted[starts[keys[i] >> shift & (RADIX - 1)]++] = keys[i];
}

void thg_sort_shuffled_keys(uint64_t *keys, int32_t count, uint64_t *scratch)
{
    uint64_t varying_bits = 0, *from = keys, *to = scratch;
    int32_t descents = 0;
    for (int32_t i = 1; count >= MIN_RADIX_SORT_COUNT && i < count; i++) {
        varying_bits |= keys[i] ^ keys[0];
        descents += keys[i] < keys[i - 1];
    }
    if (descents <= count / NEARLY_SORTED_RUN) {
        thg_sort_keys(keys, count, scratch);
        return;
    }
    for (int shift = 0; shift < 64; shift++) {
        if (!(varying_bits >> shift & 1)) continue;
        sort_by_digit(from, count, shift, to);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
        shift += RADIX_BITS - 1;
    }
    if (from != keys) memcpy(keys, from, (size_t)count * sizeof *keys);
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
