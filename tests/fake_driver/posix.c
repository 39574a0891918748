#include "tests/fake_driver/system.h"

#include <setjmp.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <ucontext.h>

void *fake_map_fenced(size_t bytes)
{
    char *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    mprotect(pages + bytes - FAKE_PAGE, FAKE_PAGE, PROT_NONE);
    return pages;
}

void fake_unmap(void *pages, size_t bytes)
{
    munmap(pages, bytes);
}

/* A fiber starts by ucontext, but switches by _longjmp, which makes no system call. */
typedef struct {
    jmp_buf resume;
    bool started;
} Fiber;

static Fiber fibers[FAKE_MOST_THREADS], *running;
static char stacks[FAKE_MOST_THREADS][FAKE_STACK_BYTES];
static jmp_buf scheduler;

static void start(void (*body)(void))
{
    static ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stacks[running - fibers], .ss_size = FAKE_STACK_BYTES};
    makecontext(&context, body, 0);
    running->started = true;
    setcontext(&context);
}

void fake_resume_fiber(unsigned index, void (*body)(void))
{
    running = &fibers[index];
    if (_setjmp(scheduler))
        return;
    if (running->started)
        _longjmp(running->resume, 1);
    start(body);
}

void fake_suspend_fiber(void)
{
    if (!_setjmp(running->resume))
        _longjmp(scheduler, 1);
}
