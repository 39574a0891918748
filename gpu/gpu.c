/* The CUDA back end. Each worker queues its copies and stages on a stream of its own. */
#include "gpu/gpu.h"

#include <stdlib.h>

#include "gpu/costs.h"
#include "gpu/kernels/extend.h"
#include "gpu/launchers/planes.h"
#include "gpu/method.h"

/* Workers keep both copy engines busy while most of them are fetching pixels. */
enum { MOST_WORKERS = 16, ENOUGH_WORKERS = 4 };

static bool can_run(const TsStage *stage)
{
    return ts_gpu_methods[stage->kind]->run && stage->input_format.sample <= TS_F32;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return ts_gpu_methods[stage->kind]->run(worker, stage, tile);
}

static TsStatus extend(TsWorker *worker, const TsView *to, const TsView *grid, TsSize size,
                       TsBorder border)
{
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_extend, to->rect, 1, 1),
                         &(TsExtendArguments){*to, *grid, size, border});
}

static const TsDeviceCalls device_calls = {
    .readiness = ts_device_readiness,
    .start = ts_device_start,
    .start_in_background = ts_device_start_in_background,
    .speed = ts_device_speed,
    .streams_well = ts_gpu_streams_well,
    .spare_bytes = ts_device_spare_bytes,
    .copy = ts_gpu_copy,
    .extend = extend,
    .wait = ts_gpu_wait,
};

const TsBackend *ts_gpu_new(void)
{
    struct {
        TsBackend backend;
        TsDevice device;
    } *gpu = malloc(sizeof *gpu);
    if (!gpu)
        return NULL;
    ts_device_init(&gpu->device);
    gpu->backend = (TsBackend){
        .name = "cuda",
        .device = gpu->device.card.name,
        .device_calls = &device_calls,
        .memory = &gpu->device.memory,
        .staging = &gpu->device.pinned,
        .most_workers = MOST_WORKERS,
        .enough_workers = ENOUGH_WORKERS,
        .state = &gpu->device,
        .can_run = can_run,
        .tile_size = ts_gpu_tile_size,
        .tile_bytes = ts_gpu_tile_bytes,
        .cost = ts_gpu_cost,
        .join = ts_device_join,
        .run = run,
        .leave = ts_device_leave,
    };
    return &gpu->backend;
}
