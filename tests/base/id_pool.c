#include "base/id_pool.h"

#include "support/allocator.h"
#include "support/dice.h"
#include "support/test.h"

typedef struct issued {
    uint32_t index, generation;
    bool live;
} issued;

TEST(an_id_resolves_for_its_life_and_never_again)
{
    enum { ROUNDS = 600 };
    heap heap = {0};
    id_pool pool = {0};
    issued ids[ROUNDS];
    int32_t count = 0, live = 0, most_live = 0;
    dice dice = 1;
    for (int round = 0; round < ROUNDS; round++) {
        issued *chosen = count ? &ids[roll_below(&dice, count)] : NULL;
        if (chosen && chosen->live) {
            thg_id_pool_release(&pool, chosen->index);
            chosen->live = false;
            live--;
        } else {
            assert_that(thg_id_pool_reserve_one(&pool, &heap), "out of memory");
            uint32_t index = thg_id_pool_acquire(&pool);
            pool.links[index] = (uint32_t)count;
            ids[count++] = (issued){index, pool.generations[index], true};
            if (++live > most_live) most_live = live;
        }
        for (int32_t i = 0; i < count; i++) {
            assert_int_equal(id_pool_is_live(&pool, ids[i].index, ids[i].generation), ids[i].live);
            if (ids[i].live) assert_int_equal(pool.links[ids[i].index], i);
        }
        assert_false(id_pool_is_live(&pool, 0, 0));
        assert_int_equal(id_pool_available(&pool), pool.capacity - live);
        assert_int_equal(pool.used, most_live);
    }
    thg_id_pool_destroy(&pool, &heap);
    assert_int_equal(heap.bytes_held, 0);
}

TEST(a_generation_that_wraps_never_makes_a_null_id)
{
    heap heap = {0};
    id_pool pool = {0};
    assert_that(thg_id_pool_reserve(&pool, &heap, 1), "out of memory");
    pool.generations[thg_id_pool_acquire(&pool)] = UINT32_MAX;
    thg_id_pool_release(&pool, 0);
    assert_false(id_pool_is_live(&pool, 0, 0));
    assert_int_equal(pool.generations[thg_id_pool_acquire(&pool)], 1);
    thg_id_pool_destroy(&pool, &heap);
}

TEST(refused_memory_changes_nothing)
{
    ledger ledger = {0};
    heap heap = {.hooks = ledger_allocator(&ledger)};
    id_pool pool = {0};
    assert_that(thg_id_pool_reserve(&pool, &heap, 1), "out of memory");
    uint64_t empty = thg_id_pool_hash(0, &pool);
    thg_id_pool_acquire(&pool);
    uint64_t full = thg_id_pool_hash(0, &pool);
    ledger_refuse_next(&ledger);
    assert_false(thg_id_pool_reserve_one(&pool, &heap));
    assert_int_equal(pool.capacity, 1);
    assert_int_equal(thg_id_pool_hash(0, &pool), full);
    assert_int_not_equal(full, empty);
    thg_id_pool_destroy(&pool, &heap);
    assert_int_equal(ledger.bytes_held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_resolves_for_its_life_and_never_again),
        cmocka_unit_test(a_generation_that_wraps_never_makes_a_null_id),
        cmocka_unit_test(refused_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
