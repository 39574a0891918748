#include "tests/fake_driver/fibers.h"

#include <stdbool.h>
#include <string.h>

#include "tests/fake_driver/system.h"

enum { WARP = 32 };

typedef enum { READY, AT_WARP, AT_BLOCK, RETURNED } State;

typedef struct {
    State state;
    uint64_t offer;
} Fiber;

FakePlace fake_place;

static Fiber fibers[FAKE_MOST_THREADS], *running;
static FakeKernel *current_kernel;
static const void *current_arguments;
static uint64_t warp_offers[WARP];
static int block_votes;

static void yield(State state, uint64_t offer)
{
    running->state = state;
    running->offer = offer;
    fake_suspend_fiber();
}

int fake_wait_for_block(int vote)
{
    yield(AT_BLOCK, (uint64_t)vote);
    return block_votes;
}

const uint64_t *fake_exchange_in_warp(uint64_t offer)
{
    yield(AT_WARP, offer);
    return warp_offers;
}

static void serve_kernels(void)
{
    for (;;) {
        current_kernel(current_arguments);
        yield(RETURNED, 0);
    }
}

static void resume(unsigned thread)
{
    FakeIndex size = fake_place.block_size;
    fake_place.thread =
        (FakeIndex){thread % size.x, thread / size.x % size.y, thread / size.x / size.y};
    fake_place.lane = (int)(thread % WARP);
    running = &fibers[thread];
    fake_resume_fiber(thread, serve_kernels);
}

/* Until every lane is at a block barrier or has returned. */
static void run_warp(unsigned first, unsigned end)
{
    for (bool exchanging = true; exchanging;) {
        for (unsigned thread = first; thread < end; thread++)
            if (fibers[thread].state == READY)
                resume(thread);
        exchanging = false;
        memset(warp_offers, 0, sizeof warp_offers);
        for (unsigned thread = first; thread < end; thread++) {
            if (fibers[thread].state == AT_WARP) {
                warp_offers[thread - first] = fibers[thread].offer;
                fibers[thread].state = READY;
                exchanging = true;
            }
        }
    }
}

static void run_block(unsigned threads)
{
    for (unsigned thread = 0; thread < threads; thread++)
        fibers[thread].state = READY;
    for (bool waiting = true; waiting;) {
        for (unsigned first = 0; first < threads; first += WARP)
            run_warp(first, first + WARP < threads ? first + WARP : threads);
        waiting = false;
        block_votes = 0;
        for (unsigned thread = 0; thread < threads; thread++) {
            if (fibers[thread].state == AT_BLOCK) {
                block_votes += (int)fibers[thread].offer;
                fibers[thread].state = READY;
                waiting = true;
            }
        }
    }
}

void fake_run_grid(FakeKernel *kernel, const void *arguments, FakeIndex grid, FakeIndex block,
                   void *shared)
{
    current_kernel = kernel;
    current_arguments = arguments;
    fake_place = (FakePlace){.block_size = block, .grid_size = grid, .shared = shared};
    for (unsigned index = 0; index < grid.x * grid.y * grid.z; index++) {
        fake_place.block =
            (FakeIndex){index % grid.x, index / grid.x % grid.y, index / grid.x / grid.y};
        run_block(block.x * block.y * block.z);
    }
}
