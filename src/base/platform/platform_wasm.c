// WebAssembly has one thread here: no other can be started, so there is nothing to lock.
#if defined(__wasm__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's switch for clock_gettime
#endif

#include "base/platform.h"

#ifdef __wasm__
#include <time.h>

bool thread_start(thread *thread, void (*run)(void *context), void *context)
{
    (void)thread, (void)run, (void)context;
    return false;
}

void thread_join(thread *thread) { (void)thread; }
void thread_yield(void) {}

void prefer_large_pages(void *block, size_t size) { (void)block, (void)size; }

bool gate_init(gate *gate) { return gate != NULL; }
void gate_destroy(gate *gate) { (void)gate; }
void gate_lock(gate *gate) { (void)gate; }
void gate_unlock(gate *gate) { (void)gate; }
void gate_wait(gate *gate) { (void)gate; }
void gate_wake_all(gate *gate) { (void)gate; }

int32_t shared_load(volatile int32_t *value) { return *value; }
void shared_store(volatile int32_t *value, int32_t to) { *value = to; }
int32_t shared_add(volatile int32_t *value, int32_t amount) { return (*value += amount) - amount; }

int32_t processor_count(void) { return 1; }

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif
