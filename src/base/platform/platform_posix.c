// platform.h for POSIX systems.
#ifndef _WIN32
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's switch for sched_getaffinity
#endif
#endif

#include "base/platform/platform.h"

#if !defined(_WIN32) && !defined(__wasm__)
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

void thg_prefer_large_pages(void *block, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page = 2 << 20, lead = (0 - (uintptr_t)block) % page;
    if (size >= lead + page) madvise((char *)block + lead, (size - lead) / page * page, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

static void *thread_main(void *argument)
{
    thread *self = argument;
    self->run(self->context);
    return NULL;
}

bool thg_thread_start(thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    return pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
}

void thg_thread_join(thread *thread) { pthread_join(thread->handle, NULL); }
void thg_thread_yield(void) { sched_yield(); }

bool thg_thread_monitor_init(thread_monitor *monitor)
{
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) return false;
    if (pthread_cond_init(&monitor->condition, NULL) == 0) return true;
    pthread_mutex_destroy(&monitor->lock);
    return false;
}

void thg_thread_monitor_destroy(thread_monitor *monitor)
{
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
}

void thg_thread_monitor_lock(thread_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void thg_thread_monitor_unlock(thread_monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void thg_thread_monitor_wait(thread_monitor *monitor) { pthread_cond_wait(&monitor->condition, &monitor->lock); }
void thg_thread_monitor_wake_all(thread_monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

// NOLINTBEGIN(readability-non-const-parameter): the built-ins write through these pointers
int32_t thg_atomic32_load(volatile int32_t *value) { return __atomic_load_n(value, __ATOMIC_SEQ_CST); }
void thg_atomic32_store(volatile int32_t *value, int32_t to) { __atomic_store_n(value, to, __ATOMIC_SEQ_CST); }
int32_t thg_atomic32_fetch_add(volatile int32_t *value, int32_t amount)
{
    return __atomic_fetch_add(value, amount, __ATOMIC_SEQ_CST);
}
// NOLINTEND(readability-non-const-parameter)

int32_t thg_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int32_t)online : 1;
}

double thg_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif
