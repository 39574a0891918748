/* What a GPU stage's launcher works with.
 *
 * A launcher is a TsStageFunction whose tile is in device memory. It queues work on the worker's
 * stream and does not wait. Scratch memory comes from
 * ts_gpu_take, or from ts_view_allocate.
 */
#pragma once

#include "gpu/device.h"
#include "gpu/kernels/arguments.h"

static inline const TsCard *ts_gpu_card(const TsWorker *worker)
{
    return &((const TsDevice *)worker->backend->state)->card;
}

/* Until the stage ends; NULL if there is none. */
static inline void *ts_gpu_take(TsWorker *worker, size_t bytes)
{
    return ts_arena_take(worker->arena, worker->backend->memory, bytes);
}

/* A 0 in `grid` or `block` counts as 1. */
typedef struct {
    TsGpuKernel kernel;
    int grid[3], block[3];
    size_t shared_bytes; /* for dynamic_shared() */
} TsLaunch;

/* `arguments` points to the one struct that the kernel takes. */
TsStatus ts_gpu_launch(TsWorker *worker, TsLaunch launch, const void *arguments);

/* A device copy of a small table, from the arena. `table` must outlive the tile. */
TsStatus ts_gpu_upload(TsWorker *worker, const void *table, size_t bytes, const void **copy);

TsStatus ts_gpu_clear(TsWorker *worker, void *memory, size_t bytes);

/* Sleeps until what is queued is done. */
TsStatus ts_gpu_wait(TsWorker *worker);

/* Waits, reports progress, and notices a cancel. For stages that take long. */
TsStatus ts_gpu_checkpoint(TsWorker *worker, double fraction);

TsStatus ts_gpu_copy(TsWorker *worker, const TsView *to, const TsView *from, TsRect rect,
                     TsDirection direction);

/* How many blocks, each `columns` wide and starting at ts_first_column, cover the rectangle. */
static inline int ts_blocks_across(TsRect rect, int columns)
{
    return ts_ceil_div(rect.x + rect.width - ts_first_column(rect), columns);
}
