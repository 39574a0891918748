#include "platform/platform.h"

#include <math.h>
#include <stdlib.h>
#include <windows.h>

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

static void CALLBACK run_errand(PTP_CALLBACK_INSTANCE call, void *data, PTP_WORK work)
{
    (void)work;
    Errand errand = *(Errand *)data;
    free(data);
    CallbackMayRunLong(call);
    errand.work(errand.data);
}

/* From the system's pool, because a new thread greets each of GIMP's libraries before it starts. */
bool ts_thread_start(TsThread *thread, void *(*work)(void *data), void *data)
{
    Errand *errand = malloc(sizeof *errand);
    *thread = errand ? CreateThreadpoolWork(run_errand, errand, NULL) : NULL;
    if (!*thread) {
        free(errand);
        return false;
    }
    *errand = (Errand){work, data};
    SubmitThreadpoolWork(*thread);
    return true;
}

void ts_thread_join(TsThread thread)
{
    WaitForThreadpoolWorkCallbacks(thread, FALSE);
    CloseThreadpoolWork(thread);
}

void ts_thread_detach(TsThread thread)
{
    CloseThreadpoolWork(thread);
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

/* Where the driver puts it: anybody may have left such a file in the current folder. */
void *ts_driver_library(void)
{
    return LoadLibraryExW(L"nvcuda.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

void *ts_library_symbol(void *library, const char *name)
{
    return (void *)GetProcAddress(library, name);
}
