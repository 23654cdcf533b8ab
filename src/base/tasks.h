// Runs sets of tasks on the game's job system or on the built-in pool.
#ifndef THRONG_BASE_TASKS_H
#define THRONG_BASE_TASKS_H

#include "base/memory.h"

enum { MAX_THREADS = 256 };

typedef struct scheduler {
    throng_task_hooks hooks;
    struct thread_pool *pool; // null with hooks or with one thread
    int32_t threads;
} scheduler;

// Starts the built-in pool, unless the game gives hooks or one thread. `hooks` may be null or empty. `threads` may be
// THRONG_THREADS_AUTO.
throng_status thg_scheduler_init(scheduler *scheduler, heap *heap, const throng_task_hooks *hooks, int32_t threads,
                                 throng_error *error);
void thg_scheduler_destroy(scheduler *scheduler, heap *heap);

// Runs task(i, context) for each i below `count`, in the standard floating-point mode, and waits for them all. Results
// must not depend on the order.
void thg_scheduler_run(const scheduler *scheduler, throng_task_fn *task, int32_t count, void *context);

// Into how many tasks to split `items`, so that each has at least `grain` and threads can even out. At least 1.
int32_t thg_scheduler_task_count(const scheduler *scheduler, int32_t items, int32_t grain, int32_t max_tasks);

// Where part `index` begins when `items` are split into `parts`.
static inline int32_t split_point(int32_t items, int32_t parts, int32_t index)
{
    return (int32_t)((int64_t)items * index / parts);
}

#endif
