// platform.h for Windows.
#include "base/platform/platform.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static DWORD WINAPI thread_main(void *argument)
{
    thread *self = argument;
    self->run(self->context);
    return 0;
}

bool thg_thread_start(thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void thg_thread_join(thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void thg_thread_yield(void) { SwitchToThread(); }

// Windows grants large pages only to a process with a special privilege.
void thg_prefer_large_pages(void *block, size_t size) { (void)block, (void)size; }

bool thg_thread_monitor_init(thread_monitor *monitor)
{
    InitializeSRWLock((SRWLOCK *)&monitor->lock);
    InitializeConditionVariable((CONDITION_VARIABLE *)&monitor->condition);
    return true;
}

void thg_thread_monitor_destroy(thread_monitor *monitor) { (void)monitor; }
void thg_thread_monitor_lock(thread_monitor *monitor) { AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock); }
void thg_thread_monitor_unlock(thread_monitor *monitor) { ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock); }
void thg_thread_monitor_wake_all(thread_monitor *monitor)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->condition);
}

void thg_thread_monitor_wait(thread_monitor *monitor)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->condition, (SRWLOCK *)&monitor->lock, INFINITE, 0);
}

int32_t thg_atomic32_load(volatile int32_t *value) { return InterlockedCompareExchange((volatile LONG *)value, 0, 0); }
void thg_atomic32_store(volatile int32_t *value, int32_t to) { InterlockedExchange((volatile LONG *)value, to); }
int32_t thg_atomic32_fetch_add(volatile int32_t *value, int32_t amount)
{
    return InterlockedExchangeAdd((volatile LONG *)value, amount);
}

int32_t thg_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int32_t)system.dwNumberOfProcessors;
}

double thg_clock_seconds(void)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
#endif
