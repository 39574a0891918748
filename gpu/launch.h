/* What a GPU stage's launcher works with.
 *
 * A launcher is a TsStageFunction whose tile is in device memory. It queues work on the worker's
 * stream and does not wait. Scratch memory comes from
 * ts_arena_take(worker->arena, &ts_device_memory, bytes), or from ts_view_allocate.
 */
#pragma once

#include "core/backend.h"
#include "gpu/kernels/arguments.h"

extern const TsAllocator ts_device_memory;

/* What every GPU gives a block. A kernel that takes more must have no static shared memory. */
enum { TS_PLAIN_SHARED_BYTES = 48 << 10 };

typedef struct {
    int multiprocessors;
    size_t shared_bytes;      /* the most that a block may have */
    bool strong_tensor_cores; /* several times as fast at floats as the ordinary ones */
} TsGpuLimits;

TsGpuLimits ts_gpu_limits(void);

/* A 0 in `grid` or `block` counts as 1. */
typedef struct {
    const char *module; /* gpu/kernels/MODULE.cu */
    const char *kernel;
    int grid[3], block[3];
    size_t shared_bytes; /* for dynamic_shared() */
} TsLaunch;

/* `arguments` points to the one struct that the kernel takes. */
TsStatus ts_gpu_launch(TsWorker *worker, TsLaunch launch, const void *arguments);

/* A device copy of a small table, from the arena. `table` must outlive the tile. */
TsStatus ts_gpu_upload(TsWorker *worker, const void *table, size_t bytes, const void **copy);

TsStatus ts_gpu_clear(TsWorker *worker, void *memory, size_t bytes);

/* Waits for what is queued, reports progress, and notices a cancel. For stages that take long. */
TsStatus ts_gpu_checkpoint(TsWorker *worker, double fraction);

typedef enum { TS_TO_DEVICE, TS_TO_HOST } TsDirection;

/* Queues a copy of the host view's rectangle. */
TsStatus ts_gpu_copy(TsWorker *worker, const TsView *host, const TsView *device,
                     TsDirection direction);

/* How many blocks, each `columns` wide and starting at ts_first_column, cover the rectangle. */
static inline int ts_blocks_across(TsRect rect, int columns)
{
    return ts_ceil_div(rect.x + rect.width - ts_first_column(rect), columns);
}
