#include "tests/fake_driver/system.h"

#include <windows.h>

void *fake_map_fenced(size_t bytes)
{
    void *pages = VirtualAlloc(NULL, bytes, MEM_RESERVE, PAGE_NOACCESS);
    return pages ? VirtualAlloc(pages, bytes - FAKE_PAGE, MEM_COMMIT, PAGE_READWRITE) : NULL;
}

void fake_unmap(void *pages, size_t bytes)
{
    (void)bytes;
    VirtualFree(pages, 0, MEM_RELEASE);
}

static void *fibers[FAKE_MOST_THREADS], *scheduler;

static void WINAPI start(void *body)
{
    ((void (*)(void))body)();
}

void fake_resume_fiber(unsigned index, void (*body)(void))
{
    static _Thread_local void *this_thread;
    if (!this_thread)
        this_thread = ConvertThreadToFiber(NULL);
    scheduler = this_thread;
    if (!fibers[index])
        fibers[index] = CreateFiberEx(0, FAKE_STACK_BYTES, 0, start, (void *)body);
    SwitchToFiber(fibers[index]);
}

void fake_suspend_fiber(void)
{
    SwitchToFiber(scheduler);
}
