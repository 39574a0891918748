/* The CUDA back end: a tile goes up, through its stages, and down, on the worker's own stream.
 * With several workers, one's transfers overlap another's kernels and a third's fetching. */
#include "gpu/gpu.h"

#include "gpu/costs.h"
#include "gpu/device.h"
#include "gpu/stages.h"

static TsStageFunction *const launchers[TS_STAGE_KINDS] = {
    [TS_STAGE_BINOMIAL] = ts_gpu_binomial,
    [TS_STAGE_SEPARABLE] = ts_gpu_separable,
    [TS_STAGE_DENSE] = ts_gpu_dense,
    [TS_STAGE_GRADIENT] = ts_gpu_gradient,
    [TS_STAGE_RESAMPLE] = ts_gpu_resample,
    [TS_STAGE_BOX] = ts_gpu_box,
    [TS_STAGE_BIN] = ts_gpu_bin,
    [TS_STAGE_GUIDED] = ts_gpu_guided,
    [TS_STAGE_BILATERAL] = ts_gpu_bilateral,
    [TS_STAGE_CANNY] = ts_gpu_canny,
    [TS_STAGE_MEDIAN] = ts_gpu_median,
};

/* Workers keep both copy engines busy while most of them are fetching pixels. */
enum { WORKERS = 16, ENOUGH_WORKERS = 4 };

TsStatus ts_gpu_stage(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (launchers[stage->kind] && tile->input.format.sample <= TS_F32)
        return launchers[stage->kind](worker, stage, tile);
    ts_fail(&worker->error, "the GPU has no kernel for this filter at this precision");
    return TS_FAILED;
}

static TsStatus mirror_on_device(TsWorker *worker, const TsView *host, TsView *device)
{
    *device = *host;
    return ts_view_allocate(device, worker->arena, &ts_device_memory, 0) ? TS_OK : TS_NO_MEMORY;
}

static TsStatus upload(TsWorker *worker, const TsView *host, TsView *device)
{
    TsStatus status = mirror_on_device(worker, host, device);
    return status == TS_OK ? ts_gpu_copy(worker, host, device, TS_TO_DEVICE) : status;
}

static bool is_part_of(const TsView *part, const TsView *whole)
{
    return ts_rect_contains(whole->rect, part->rect) &&
           part->data == ts_view_at(whole, part->rect.x, part->rect.y);
}

static TsStatus queue_tile(TsWorker *worker, const TsPass *pass, const TsTile *host)
{
    TsTile device = {0};
    TsStatus status = mirror_on_device(worker, &host->output, &device.output);
    if (status == TS_OK)
        status = upload(worker, &host->input, &device.input);
    if (status == TS_OK && host->source.data) {
        if (is_part_of(&host->source, &host->input))
            device.source = ts_view_crop(&device.input, host->source.rect);
        else
            status = upload(worker, &host->source, &device.source);
    }
    if (status == TS_OK)
        status = ts_pass_run(worker, pass, &device, &ts_device_memory, ts_gpu_stage);
    return status == TS_OK ? ts_gpu_copy(worker, &host->output, &device.output, TS_TO_HOST)
                           : status;
}

static TsStatus run_tile(TsWorker *worker, const TsPass *pass, const TsTile *tile)
{
    TsStatus status = queue_tile(worker, pass, tile);
    TsError first_error = worker->error;
    /* Even after a failure: nothing may still be using the tile's memory. */
    TsStatus finished = ts_gpu_checkpoint(worker, 1);
    if (status == TS_FAILED)
        worker->error = first_error;
    return status == TS_OK || finished == TS_FAILED ? finished : status;
}

const TsBackend *ts_gpu_start(TsError *error)
{
    static const TsBackend backend = {
        .name = "cuda",
        .device = ts_device_name,
        .staging = &ts_pinned_memory,
        .most_workers = WORKERS,
        .enough_workers = ENOUGH_WORKERS,
        .tile_size = ts_gpu_tile_size,
        .tile_bytes = ts_gpu_tile_bytes,
        .estimate = ts_gpu_estimate,
        .join = ts_device_join,
        .run = run_tile,
        .leave = ts_device_leave,
    };
    return ts_device_start(error) ? &backend : NULL;
}
