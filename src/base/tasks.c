// The scheduler, and the built-in thread pool. The calling thread works too, and each thread claims tasks from one
// atomic counter.
#include "base/tasks.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/platform/float_mode.h"
#include "base/platform/platform.h"

// Waking a thread costs tens of microseconds, so workers stay up this long between the passes of a step.
#define SPIN_SECONDS 200e-6
enum { TASKS_PER_THREAD = 16 };

typedef struct task_set {
    throng_task_fn *task;
    void *context;
    int32_t count;
} task_set;

typedef struct thread_pool {
    task_set set;               // written only while no task is unfinished
    volatile int32_t unclaimed; // below 1 when there is nothing to take
    volatile int32_t unfinished;
    volatile int32_t sleepers;
    volatile int32_t stopping;
    thread_monitor monitor;
    int32_t worker_count;
    thread workers[];
} thread_pool;

// Runs one task of a task_set, in the standard floating-point mode.
static void run_task(int32_t index, void *context)
{
    const task_set *set = context;
    float_mode caller = thg_float_mode_enter();
    set->task(index, set->context);
    thg_float_mode_leave(caller);
}

static void run_unclaimed_tasks(thread_pool *pool)
{
    while (thg_atomic32_load(&pool->unclaimed) > 0) {
        int32_t ticket = thg_atomic32_fetch_add(&pool->unclaimed, -1);
        if (ticket <= 0) return;
        run_task(pool->set.count - ticket, &pool->set);
        thg_atomic32_fetch_add(&pool->unfinished, -1);
    }
}

static bool worker_is_needed(thread_pool *pool)
{
    return thg_atomic32_load(&pool->unclaimed) > 0 || thg_atomic32_load(&pool->stopping);
}

// Spins for a moment and then sleeps, until there are tasks to claim or the pool is stopping.
static void wait_until_needed(thread_pool *pool)
{
    for (double until = thg_clock_seconds() + SPIN_SECONDS; thg_clock_seconds() < until; thg_thread_yield())
        if (worker_is_needed(pool)) return;
    thg_thread_monitor_lock(&pool->monitor);
    thg_atomic32_fetch_add(&pool->sleepers, 1);
    while (!worker_is_needed(pool)) thg_thread_monitor_wait(&pool->monitor);
    thg_atomic32_fetch_add(&pool->sleepers, -1);
    thg_thread_monitor_unlock(&pool->monitor);
}

static void worker_main(void *context)
{
    thread_pool *pool = context;
    while (!thg_atomic32_load(&pool->stopping)) {
        run_unclaimed_tasks(pool);
        wait_until_needed(pool);
    }
}

static void wake_workers(thread_pool *pool)
{
    if (thg_atomic32_load(&pool->sleepers) == 0) return;
    thg_thread_monitor_lock(&pool->monitor);
    thg_thread_monitor_wake_all(&pool->monitor);
    thg_thread_monitor_unlock(&pool->monitor);
}

// Shares a set of tasks with the workers, and returns when all are finished.
static void pool_run(thread_pool *pool, task_set set)
{
    pool->set = set;
    thg_atomic32_store(&pool->unfinished, set.count);
    thg_atomic32_store(&pool->unclaimed, set.count);
    wake_workers(pool);
    run_unclaimed_tasks(pool);
    while (thg_atomic32_load(&pool->unfinished) > 0) thg_thread_yield();
}

static bool start_pool(scheduler *scheduler, heap *heap)
{
    int32_t workers = scheduler->threads - 1;
    thread_pool *pool = thg_heap_allocate(heap, 1, sizeof *pool + (size_t)workers * sizeof(thread));
    if (!pool || !thg_thread_monitor_init(&pool->monitor)) {
        thg_heap_free(heap, pool);
        return false;
    }
    scheduler->pool = pool;
    while (pool->worker_count < workers && thg_thread_start(&pool->workers[pool->worker_count], worker_main, pool))
        pool->worker_count++;
    if (pool->worker_count == workers) return true;
    thg_scheduler_destroy(scheduler, heap);
    return false;
}

throng_status thg_scheduler_init(scheduler *scheduler, heap *heap, const throng_task_hooks *hooks, int32_t threads,
                                 throng_error *error)
{
    if (hooks && !hooks->enqueue != !hooks->finish)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "tasks needs both enqueue and finish, or neither");
    if (threads == THRONG_THREADS_AUTO) threads = min_int(thg_processor_count(), MAX_THREADS);
    if (threads < 1 || threads > MAX_THREADS)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "threads is %d; it must be from 1 to %d, or -1 for one a processor",
                    threads, MAX_THREADS);
    *scheduler = (struct scheduler){.hooks = hooks ? *hooks : (throng_task_hooks){0}, .threads = threads};
    if (threads > 1 && !scheduler->hooks.enqueue && !start_pool(scheduler, heap))
        return FAIL(error, THRONG_ERROR_MEMORY, "could not start %d threads", threads);
    return THRONG_OK;
}

void thg_scheduler_destroy(scheduler *scheduler, heap *heap)
{
    thread_pool *pool = scheduler->pool;
    if (!pool) return;
    thg_atomic32_store(&pool->stopping, 1);
    wake_workers(pool);
    for (int32_t i = 0; i < pool->worker_count; i++) thg_thread_join(&pool->workers[i]);
    thg_thread_monitor_destroy(&pool->monitor);
    thg_heap_free(heap, pool);
    scheduler->pool = NULL;
}

void thg_scheduler_run(const scheduler *scheduler, throng_task_fn *task, int32_t count, void *context)
{
    task_set set = {task, context, count};
    const throng_task_hooks *hooks = &scheduler->hooks;
    if (count > 1 && hooks->enqueue)
        hooks->finish(hooks->enqueue(run_task, count, &set, hooks->context), hooks->context);
    else if (count > 1 && scheduler->pool)
        pool_run(scheduler->pool, set);
    else
        for (int32_t i = 0; i < count; i++) run_task(i, &set);
}

int32_t thg_scheduler_task_count(const scheduler *scheduler, int32_t items, int32_t grain, int32_t max_tasks)
{
    if (scheduler->threads == 1) return 1;
    return clamp_int(items / grain, 1, min_int(scheduler->threads * TASKS_PER_THREAD, max_tasks));
}
