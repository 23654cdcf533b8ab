// platform.h for WebAssembly. No thread can be started there, so there is nothing to lock.
#if defined(__wasm__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's switch for clock_gettime
#endif

#include "base/platform/platform.h"

#ifdef __wasm__
#include <time.h>

bool thg_thread_start(thread *thread, void (*run)(void *context), void *context)
{
    (void)thread, (void)run, (void)context;
    return false;
}

void thg_thread_join(thread *thread) { (void)thread; }
void thg_thread_yield(void) {}

void thg_prefer_large_pages(void *block, size_t size) { (void)block, (void)size; }

bool thg_thread_monitor_init(thread_monitor *monitor) { return monitor != NULL; }
void thg_thread_monitor_destroy(thread_monitor *monitor) { (void)monitor; }
void thg_thread_monitor_lock(thread_monitor *monitor) { (void)monitor; }
void thg_thread_monitor_unlock(thread_monitor *monitor) { (void)monitor; }
void thg_thread_monitor_wait(thread_monitor *monitor) { (void)monitor; }
void thg_thread_monitor_wake_all(thread_monitor *monitor) { (void)monitor; }

int32_t thg_atomic32_load(volatile int32_t *value) { return *value; }
void thg_atomic32_store(volatile int32_t *value, int32_t to) { *value = to; }
int32_t thg_atomic32_fetch_add(volatile int32_t *value, int32_t amount) { return (*value += amount) - amount; }

int32_t thg_processor_count(void) { return 1; }

double thg_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif
