// Threads, atomics and the clock, over POSIX, Windows or WebAssembly.
#ifndef THRONG_BASE_PLATFORM_PLATFORM_H
#define THRONG_BASE_PLATFORM_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
// Each of these Windows types is one pointer, which spares the library windows.h.
typedef void *native_thread;
typedef void *native_lock;
typedef void *native_condition;
#elif defined(__wasm__)
typedef char native_thread;
typedef char native_lock;
typedef char native_condition;
#else
#include <pthread.h>
typedef pthread_t native_thread;
typedef pthread_mutex_t native_lock;
typedef pthread_cond_t native_condition;
#endif

typedef struct thread {
    native_thread handle;
    void (*run)(void *context);
    void *context;
} thread;

// Starts a thread. The struct must stay in place until the thread is joined.
bool thg_thread_start(thread *thread, void (*run)(void *context), void *context);
void thg_thread_join(thread *thread);
void thg_thread_yield(void);

// Hints that a large block is read from end to end, and so is better kept in large pages.
void thg_prefer_large_pages(void *block, size_t size);

// A mutex with a condition variable.
typedef struct thread_monitor {
    native_lock lock;
    native_condition condition;
} thread_monitor;

bool thg_thread_monitor_init(thread_monitor *monitor);
void thg_thread_monitor_destroy(thread_monitor *monitor);
void thg_thread_monitor_lock(thread_monitor *monitor);
void thg_thread_monitor_unlock(thread_monitor *monitor);
void thg_thread_monitor_wait(thread_monitor *monitor);
void thg_thread_monitor_wake_all(thread_monitor *monitor);

// Sequentially consistent atomics. C11's own are optional, and MSVC lacks them.
int32_t thg_atomic32_load(volatile int32_t *value);
void thg_atomic32_store(volatile int32_t *value, int32_t to);
// Returns the value before the addition.
int32_t thg_atomic32_fetch_add(volatile int32_t *value, int32_t amount);

// How many processors this process may run on.
int32_t thg_processor_count(void);

// Seconds on a monotonic clock. For statistics and waiting only: nothing simulated may depend on it.
double thg_clock_seconds(void);

#endif
