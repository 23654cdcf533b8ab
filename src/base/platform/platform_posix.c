#ifndef _WIN32
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's switch for sched_getaffinity
#endif
#endif

#include "base/platform.h"

#if !defined(_WIN32) && !defined(__wasm__)
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

void prefer_large_pages(void *block, size_t size)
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

bool thread_start(thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    return pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
}

void thread_join(thread *thread) { pthread_join(thread->handle, NULL); }
void thread_yield(void) { sched_yield(); }

bool gate_init(gate *gate)
{
    if (pthread_mutex_init(&gate->lock, NULL) != 0) return false;
    if (pthread_cond_init(&gate->signal, NULL) == 0) return true;
    pthread_mutex_destroy(&gate->lock);
    return false;
}

void gate_destroy(gate *gate)
{
    pthread_cond_destroy(&gate->signal);
    pthread_mutex_destroy(&gate->lock);
}

void gate_lock(gate *gate) { pthread_mutex_lock(&gate->lock); }
void gate_unlock(gate *gate) { pthread_mutex_unlock(&gate->lock); }
void gate_wait(gate *gate) { pthread_cond_wait(&gate->signal, &gate->lock); }
void gate_wake_all(gate *gate) { pthread_cond_broadcast(&gate->signal); }

// NOLINTBEGIN(readability-non-const-parameter): the built-ins write through these pointers
int32_t shared_load(volatile int32_t *value) { return __atomic_load_n(value, __ATOMIC_SEQ_CST); }
void shared_store(volatile int32_t *value, int32_t to) { __atomic_store_n(value, to, __ATOMIC_SEQ_CST); }
int32_t shared_add(volatile int32_t *value, int32_t amount)
{
    return __atomic_fetch_add(value, amount, __ATOMIC_SEQ_CST);
}
// NOLINTEND(readability-non-const-parameter)

int32_t processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int32_t)online : 1;
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif
