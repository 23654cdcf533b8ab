#include "base/tasks.h"

#include "base/platform/platform.h"
#include "support/test.h"

#include <fenv.h>

enum { MOST_TASKS = 64 };

static void count_run(int32_t index, void *context) { ((int32_t *)context)[index]++; }

TEST(each_task_runs_once_before_the_set_returns)
{
    for (int32_t threads = 1; threads <= 7; threads += 3) {
        heap heap = {0};
        scheduler scheduler;
        assert_ok(thg_scheduler_init(&scheduler, &heap, NULL, threads, NULL));
        for (int32_t round = 0; round < 500; round++) {
            int32_t runs[MOST_TASKS] = {0}, count = round * 7 % MOST_TASKS;
            thg_scheduler_run(&scheduler, count_run, count, runs);
            for (int32_t i = 0; i < MOST_TASKS; i++) assert_int_equal(runs[i], i < count);
        }
        thg_scheduler_destroy(&scheduler, &heap);
        assert_int_equal(heap.bytes_held, 0);
    }
}

typedef struct meeting {
    volatile int32_t present, left_early;
} meeting;

static void wait_for_the_others(int32_t index, void *context)
{
    (void)index;
    meeting *meeting = context;
    thg_atomic32_fetch_add(&meeting->present, 1);
    for (double until = thg_clock_seconds() + 60;
         thg_atomic32_load(&meeting->present) < 3 && thg_clock_seconds() < until;)
        thg_thread_yield();
    if (thg_atomic32_load(&meeting->present) < 3) thg_atomic32_fetch_add(&meeting->left_early, 1);
}

TEST(workers_that_have_gone_to_sleep_wake_for_the_next_set)
{
    heap heap = {0};
    scheduler scheduler;
    assert_ok(thg_scheduler_init(&scheduler, &heap, NULL, 3, NULL));
    for (int round = 0; round < 3; round++) {
        for (double until = thg_clock_seconds() + 0.01; thg_clock_seconds() < until;) thg_thread_yield();
        meeting meeting = {0};
        thg_scheduler_run(&scheduler, wait_for_the_others, 3, &meeting);
        assert_int_equal(meeting.left_early, 0);
    }
    thg_scheduler_destroy(&scheduler, &heap);
}

static void add_a_little(int32_t index, void *context) { ((volatile float *)context)[index] += 1e-10f; }

TEST(tasks_round_to_nearest_whatever_the_caller_does)
{
    heap heap = {0};
    scheduler scheduler;
    float sums[3] = {1, 1, 1};
    fesetround(FE_UPWARD);
    assert_ok(thg_scheduler_init(&scheduler, &heap, NULL, 2, NULL));
    thg_scheduler_run(&scheduler, add_a_little, 2, sums);
    add_a_little(2, sums);
    fesetround(FE_TONEAREST);
    assert_true(sums[0] == 1 && sums[1] == 1 && sums[2] > 1);
    thg_scheduler_destroy(&scheduler, &heap);
}

TEST(splits_respect_the_grain_and_cover_every_item)
{
    const scheduler alone = {.threads = 1}, four = {.threads = 4};
    assert_int_equal(thg_scheduler_task_count(&alone, 100000, 10, 99), 1);
    assert_int_equal(thg_scheduler_task_count(&four, 0, 10, 99), 1);
    assert_int_equal(thg_scheduler_task_count(&four, 39, 10, 99), 3);
    assert_int_equal(thg_scheduler_task_count(&four, 100000, 10, 5), 5);
    assert_int_equal(split_point(INT32_MAX, 7, 0), 0);
    assert_int_equal(split_point(INT32_MAX, 7, 7), INT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_before_the_set_returns),
        cmocka_unit_test(workers_that_have_gone_to_sleep_wake_for_the_next_set),
        cmocka_unit_test(tasks_round_to_nearest_whatever_the_caller_does),
        cmocka_unit_test(splits_respect_the_grain_and_cover_every_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
