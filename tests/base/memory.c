#include "base/memory.h"

#include "support/allocator.h"
#include "support/test.h"

TEST(blocks_are_aligned_zeroed_and_counted)
{
    static const char zeros[200];
    ledger ledger = {0};
    heap heap = {.hooks = ledger_allocator(&ledger)};
    for (size_t size = 0; size < sizeof zeros; size += 7) {
        void *block = thg_heap_allocate(&heap, size, 1);
        assert_non_null(block);
        assert_int_equal((uintptr_t)block % CACHE_LINE, 0);
        assert_memory_equal(block, zeros, size);
        assert_int_equal(heap.bytes_held, ledger.bytes_held);
        thg_heap_free(&heap, block);
    }
    assert_int_equal(ledger.bytes_held, 0);
}

TEST(a_size_that_overflows_never_reaches_the_allocator)
{
    ledger ledger = {0};
    heap heap = {.hooks = ledger_allocator(&ledger)};
    assert_null(thg_heap_allocate(&heap, SIZE_MAX / 2 + 1, 2));
    assert_null(thg_heap_allocate(&heap, SIZE_MAX - 8, 1));
    assert_int_equal(ledger.requests, 0);
}

TEST(an_array_doubles_and_keeps_its_contents_through_a_refusal)
{
    ledger ledger = {0};
    heap heap = {.hooks = ledger_allocator(&ledger)};
    int32_t *array = NULL, capacity = 0;
    for (int32_t i = 0; i < 1024; i++) {
        assert_that(thg_heap_grow(&heap, &array, &capacity, i + 1, sizeof *array) && array, "out of memory");
        assert_int_equal(array[i], 0);
        array[i] = i;
    }
    assert_int_equal(ledger.requests, 11);
    ledger_refuse_next(&ledger);
    assert_false(thg_heap_grow(&heap, &array, &capacity, 1025, sizeof *array));
    assert_int_equal(capacity, 1024);
    for (int32_t i = 0; i < 1024; i++) assert_int_equal(array[i], i);
    thg_heap_free(&heap, array);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_aligned_zeroed_and_counted),
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_allocator),
        cmocka_unit_test(an_array_doubles_and_keeps_its_contents_through_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
