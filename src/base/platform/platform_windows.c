#include "base/platform.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static DWORD WINAPI thread_main(void *argument)
{
    thread *self = argument;
    self->run(self->context);
    return 0;
}

bool thread_start(thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void thread_join(thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void thread_yield(void) { SwitchToThread(); }

// Windows grants them only with a privilege.
void prefer_large_pages(void *block, size_t size) { (void)block, (void)size; }

bool gate_init(gate *gate)
{
    InitializeSRWLock((SRWLOCK *)&gate->lock);
    InitializeConditionVariable((CONDITION_VARIABLE *)&gate->signal);
    return true;
}

void gate_destroy(gate *gate) { (void)gate; }
void gate_lock(gate *gate) { AcquireSRWLockExclusive((SRWLOCK *)&gate->lock); }
void gate_unlock(gate *gate) { ReleaseSRWLockExclusive((SRWLOCK *)&gate->lock); }
void gate_wake_all(gate *gate) { WakeAllConditionVariable((CONDITION_VARIABLE *)&gate->signal); }

void gate_wait(gate *gate)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&gate->signal, (SRWLOCK *)&gate->lock, INFINITE, 0);
}

int32_t shared_load(volatile int32_t *value) { return InterlockedCompareExchange((volatile LONG *)value, 0, 0); }
void shared_store(volatile int32_t *value, int32_t to) { InterlockedExchange((volatile LONG *)value, to); }
int32_t shared_add(volatile int32_t *value, int32_t amount)
{
    return InterlockedExchangeAdd((volatile LONG *)value, amount);
}

int32_t processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int32_t)system.dwNumberOfProcessors;
}

double clock_seconds(void)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
#endif
