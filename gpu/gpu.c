/* The CUDA back end: a tile goes up, through its stages, and down, on the worker's own stream.
 * With several workers, one's transfers overlap another's kernels and a third's fetching. */
#include "gpu/gpu.h"

#include <math.h>

#include "gpu/device.h"
#include "gpu/stages.h"

static const struct {
    TsStageFunction *launch;
    int scratch_bytes;           /* for each sample, roughly */
    double cost, cost_per_reach; /* picoseconds for each sample on an H100, roughly */
} stages[TS_STAGE_KINDS] = {
    [TS_STAGE_BINOMIAL] = {ts_gpu_binomial, 0, 1, 0},
    [TS_STAGE_SEPARABLE] = {ts_gpu_separable, 0, 2, 0.12},
    [TS_STAGE_DENSE] = {ts_gpu_dense, 0, 2, 1},
    [TS_STAGE_GRADIENT] = {ts_gpu_gradient, 0, 2, 0},
    [TS_STAGE_RESAMPLE] = {ts_gpu_resample, 2, 3, 0},
    [TS_STAGE_BOX] = {ts_gpu_box, 4, 4, 0},
    [TS_STAGE_BIN] = {ts_gpu_bin, 0, 1, 0},
    [TS_STAGE_GUIDED] = {ts_gpu_guided, 24, 60, 0},
    [TS_STAGE_BILATERAL] = {ts_gpu_bilateral, 24, 80, 0},
    [TS_STAGE_CANNY] = {ts_gpu_canny, 2, 4, 0},
    [TS_STAGE_MEDIAN] = {ts_gpu_median, 8, 20, 0.5},
};

/* Measured on an H100 host. */
static const double link_bytes_per_second = 40e9, unpinned_bytes_per_second = 3e9;

/* Workers keep both copy engines busy while most of them are fetching pixels. A tile's memory is
 * within a worker's share of the usual budget, so that it stays allocated from job to job. */
enum {
    WORKERS = 16,
    ENOUGH_WORKERS = 4,
    TILE_BYTES = 6 << 20,
    TILE_PER_REACH = 10,
    LONGEST_SIDE = 4096
};

TsStatus ts_gpu_stage(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (stages[stage->kind].launch && tile->input.format.sample <= TS_F32)
        return stages[stage->kind].launch(worker, stage, tile);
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

static int tile_side(double side, int reach, double step)
{
    return (int)fmin(fmax(side / fmax(step, 1), TILE_PER_REACH * reach), LONGEST_SIDE);
}

/* A tile's memory for each sample at full size: in and out, on both sides, and what lies between.
 */
static int bytes_per_sample(const TsPass *pass)
{
    const TsStage *last = pass->stages + pass->stage_count - 1;
    int bytes = (ts_stage_reduces(last) ? 1 : 4) * ts_sample_bytes(pass->output.format.sample);
    for (const TsStage *stage = pass->stages; stage <= last; stage++) {
        bool writes_full_plane = stage < last && stage[1].kind != TS_STAGE_RESAMPLE;
        bytes += stages[stage->kind].scratch_bytes + (writes_full_plane ? (int)sizeof(float) : 0);
    }
    return bytes;
}

/* Small enough for many to be in flight, unless a wide halo calls for more. */
static TsSize tile_size(const TsPass *pass)
{
    const TsStage *first = pass->stages;
    TsResample steps = ts_stage_reduces(first) ? first->resample : (TsResample){0};
    double side =
        sqrt((double)TILE_BYTES / (bytes_per_sample(pass) * pass->output.format.channels) / 2);
    return (TsSize){tile_side(2 * side, first->reach_x, steps.x.step),
                    tile_side(side, first->reach_y, steps.y.step)};
}

double ts_gpu_estimate(const TsPass *pass, TsFormat input, TsRect output)
{
    double bytes = (double)ts_rect_area(output) * ts_pixel_bytes(pass->output.format),
           picoseconds = 0;
    for (const TsStage *stage = pass->stages + pass->stage_count - 1; stage >= pass->stages;
         stage--) {
        TsRect needed = ts_stage_input_rect(stage, output);
        double pixels = fmax((double)ts_rect_area(needed), (double)ts_rect_area(output));
        picoseconds += pixels * input.channels *
                       (stages[stage->kind].cost +
                        stages[stage->kind].cost_per_reach * (stage->reach_x + stage->reach_y));
        output = needed;
    }
    bytes += (double)ts_rect_area(output) * ts_pixel_bytes(input);
    TsSize tile = tile_size(pass);
    bool is_large = (double)tile.width * tile.height * ts_pixel_bytes(input) > TILE_BYTES;
    return bytes / (is_large ? unpinned_bytes_per_second : link_bytes_per_second) +
           1e-12 * picoseconds;
}

const TsBackend *ts_gpu_start(TsError *error)
{
    static const TsBackend backend = {
        .name = "cuda",
        .device = ts_device_name,
        .staging = &ts_pinned_memory,
        .most_workers = WORKERS,
        .enough_workers = ENOUGH_WORKERS,
        .tile_size = tile_size,
        .estimate = ts_gpu_estimate,
        .join = ts_device_join,
        .run = run_tile,
        .leave = ts_device_leave,
    };
    return ts_device_start(error) ? &backend : NULL;
}
