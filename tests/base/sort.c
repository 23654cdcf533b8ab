#include "base/sort.h"

#include "support/dice.h"
#include "support/test.h"

enum { MOST = 700 };
enum { RANDOM, FEW_VALUES, NEARLY_SORTED, REVERSED, PATTERN_COUNT };

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static uint64_t roll_key(dice *dice, int pattern, int32_t position)
{
    switch (pattern) {
    case RANDOM: return roll_bits(dice);
    case FEW_VALUES: return roll_bits(dice) % 4;
    case NEARLY_SORTED: return (uint64_t)position + roll_bits(dice) % 6;
    default: return UINT64_MAX - (uint64_t)position;
    }
}

TEST(sorts_as_qsort_does_within_half_as_much_scratch)
{
    dice dice = 1;
    for (int32_t count = 0; count < MOST; count += 1 + count / 16) {
        for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
            uint64_t keys[MOST] = {0}, expected[MOST], scratch[MOST] = {0};
            for (int32_t i = 0; i < count; i++) keys[i] = roll_key(&dice, pattern, i);
            memcpy(expected, keys, sizeof keys);
            qsort(expected, (size_t)count, sizeof *expected, compare_keys);
            thg_sort_keys(keys, count, scratch);
            assert_memory_equal(keys, expected, sizeof keys);
            for (int32_t i = count / 2; i < MOST; i++) assert_int_equal(scratch[i], 0);
        }
    }
}

TEST(shuffled_keys_sort_as_by_qsort_whichever_bits_vary)
{
    dice dice = 2;
    for (int round = 0; round < 200; round++) {
        int32_t count = MOST - round;
        uint64_t keys[MOST], expected[MOST], scratch[MOST], mask = roll_bits(&dice);
        mask = round % 2 ? mask & roll_bits(&dice) << round % 64 : UINT64_MAX;
        for (int32_t i = 0; i < count; i++)
            expected[i] = keys[i] = roll_key(&dice, round / 2 % PATTERN_COUNT, i) & mask;
        qsort(expected, (size_t)count, sizeof *expected, compare_keys);
        thg_sort_shuffled_keys(keys, count, scratch);
        assert_memory_equal(keys, expected, (size_t)count * sizeof *keys);
    }
}

TEST(search_finds_the_first_key_from_a_bound)
{
    const uint64_t keys[] = {2, 2, 3, 5, 5, 5, 8, 9, 9};
    for (int32_t count = 0; count <= COUNT_OF(keys); count++) {
        for (uint64_t bound = 0; bound < 11; bound++) {
            int32_t below = 0;
            for (int32_t i = 0; i < count; i++) below += keys[i] < bound;
            assert_int_equal(thg_lower_bound_key(keys, count, bound), below);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorts_as_qsort_does_within_half_as_much_scratch),
        cmocka_unit_test(shuffled_keys_sort_as_by_qsort_whichever_bits_vary),
        cmocka_unit_test(search_finds_the_first_key_from_a_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
