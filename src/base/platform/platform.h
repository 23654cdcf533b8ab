// Threads, atomics and the clock, over POSIX, Windows or WebAssembly.
#ifndef THRONG_BASE_PLATFORM_H
#define THRONG_BASE_PLATFORM_H

#include "base/link_names.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
// Each of these Windows types is one pointer, which spares the library windows.h.
typedef void *native_thread;
typedef void *native_lock;
typedef void *native_signal;
#elif defined(__wasm__)
typedef char native_thread;
typedef char native_lock;
typedef char native_signal;
#else
#include <pthread.h>
typedef pthread_t native_thread;
typedef pthread_mutex_t native_lock;
typedef pthread_cond_t native_signal;
#endif

typedef struct thread {
    native_thread handle;
    void (*run)(void *context);
    void *context;
} thread;

// The struct must stay in place until it is joined.
bool thread_start(thread *thread, void (*run)(void *context), void *context);
void thread_join(thread *thread);
void thread_yield(void);

// Hints that a large block is swept whole, and so had better lie in large pages.
void prefer_large_pages(void *block, size_t size);

// A lock with a condition to wait on.
typedef struct gate {
    native_lock lock;
    native_signal signal;
} gate;

bool gate_init(gate *gate);
void gate_destroy(gate *gate);
void gate_lock(gate *gate);
void gate_unlock(gate *gate);
void gate_wait(gate *gate);
void gate_wake_all(gate *gate);

// Sequentially consistent. C11's atomics are optional, and MSVC lacks them.
int32_t shared_load(volatile int32_t *value);
void shared_store(volatile int32_t *value, int32_t to);
// Returns the value before the addition.
int32_t shared_add(volatile int32_t *value, int32_t amount);

// The processors that this process may run on.
int32_t processor_count(void);

// Seconds on a monotonic clock. For statistics and waiting only: nothing simulated may depend on it.
double clock_seconds(void);

#endif
