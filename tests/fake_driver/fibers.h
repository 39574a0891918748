/* Runs a kernel's threads as fibers, one block at a time. Not thread-safe. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    unsigned x, y, z;
} FakeIndex;

typedef struct {
    FakeIndex thread, block, block_size, grid_size;
    int lane;
    void *shared;
} FakePlace;

/* Of the running thread. */
extern FakePlace fake_place;

typedef void FakeKernel(const void *arguments);

/* Each kernel tells the driver of itself as the library loads. */
void fake_announce_kernel(const char *name, FakeKernel *code, int most_threads);

void fake_run_grid(FakeKernel *kernel, const void *arguments, FakeIndex grid, FakeIndex block,
                   void *shared);

/* Returns how many threads voted. */
int fake_wait_for_block(int vote);

/* Returns what all 32 lanes offered; 0 for those that have returned. */
const uint64_t *fake_exchange_in_warp(uint64_t offer);

#ifdef __cplusplus
}
#endif
