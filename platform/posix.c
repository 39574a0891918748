#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "platform/platform.h"

#include <dlfcn.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

void ts_lock(TsLock *lock)
{
    pthread_mutex_lock(lock);
}

void ts_unlock(TsLock *lock)
{
    pthread_mutex_unlock(lock);
}

bool ts_thread_start(TsThread *thread, void *(*work)(void *data), void *data)
{
    return pthread_create(thread, NULL, work, data) == 0;
}

void ts_thread_join(TsThread thread)
{
    pthread_join(thread, NULL);
}

void ts_thread_detach(TsThread thread)
{
    pthread_detach(thread);
}

uintptr_t ts_thread_id(void)
{
    return (uintptr_t)pthread_self();
}

int ts_usable_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

bool ts_call_before_exit(void (*stop)(void))
{
    return atexit(stop) == 0;
}

double ts_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void ts_sleep(double seconds)
{
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)(1e9 * (seconds - (double)whole))}, NULL);
}

void *ts_memory_take(size_t bytes)
{
    size_t alignment = bytes < (size_t)2 * HUGE_PAGE ? CACHE_LINE : HUGE_PAGE;
    void *block = aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
#ifdef MADV_HUGEPAGE
    /* Touching a large block for the first time can otherwise cost more than filtering it. */
    if (block && alignment == HUGE_PAGE)
        madvise(block, bytes / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}

void ts_memory_free(void *memory)
{
    free(memory);
}

void *ts_driver_library(void)
{
    return dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
}

void *ts_library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}
