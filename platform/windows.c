#include "platform/platform.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <windows.h>

enum { CACHE_LINE = 64 };

_Static_assert(sizeof(TsLock) == sizeof(SRWLOCK), "a TsLock stands for an SRWLOCK");

void ts_lock(TsLock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void ts_unlock(TsLock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

typedef struct {
    void *(*work)(void *data);
    void *data;
} Errand;

static DWORD WINAPI run_errand(void *data)
{
    Errand errand = *(Errand *)data;
    free(data);
    errand.work(errand.data);
    return 0;
}

bool ts_thread_start(TsThread *thread, void *(*work)(void *data), void *data)
{
    Errand *errand = malloc(sizeof *errand);
    if (!errand)
        return false;
    *errand = (Errand){work, data};
    *thread = CreateThread(NULL, 0, run_errand, errand, 0, NULL);
    if (!*thread)
        free(errand);
    return *thread != NULL;
}

void ts_thread_join(TsThread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void ts_thread_detach(TsThread thread)
{
    CloseHandle(thread);
}

uintptr_t ts_thread_id(void)
{
    return GetCurrentThreadId();
}

/* The mask is empty for a process that spans several groups of processors. */
int ts_usable_cores(void)
{
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

/* Windows ends the other threads before it shuts any library down, and one may hold a lock then. */
bool ts_call_before_exit(void (*stop)(void))
{
    (void)stop;
    return true;
}

double ts_now(void)
{
    LARGE_INTEGER ticks, ticks_per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_second);
    return (double)ticks.QuadPart / (double)ticks_per_second.QuadPart;
}

/* The shortest sleep may last 16 ms, so a short wait only gives way to other threads. */
void ts_sleep(double seconds)
{
    if (seconds >= 1e-3)
        Sleep((DWORD)ceil(1e3 * seconds));
    else
        for (double end = ts_now() + seconds; ts_now() < end;)
            SwitchToThread();
}

void *ts_memory_take(size_t bytes)
{
    return _aligned_malloc(bytes, CACHE_LINE);
}

void ts_memory_free(void *block)
{
    _aligned_free(block);
}

/* Where the driver puts it: anybody may have left such a file in the current folder. */
void *ts_driver_library(void)
{
    return LoadLibraryExW(L"nvcuda.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

void *ts_library_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}
