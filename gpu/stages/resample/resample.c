#include "gpu/method.h"

enum { LANES = 32, ROWS = 8 };

static TsStatus resample_columns(TsWorker *worker, const TsStageArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsLaunch launch = {
        KERNEL_resample_columns,
        .grid = {ts_blocks_across(output, 4 * LANES), ts_ceil_div(output.height, ROWS)},
        .block = {LANES, ROWS}};
    return ts_gpu_launch(worker, launch, arguments);
}

static TsStatus resample_rows(TsWorker *worker, const TsStageArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsLaunch launch = {KERNEL_resample_rows,
                       .grid = {ts_ceil_div(output.width, LANES), ts_ceil_div(output.height, ROWS)},
                       .block = {LANES, ROWS}};
    return ts_gpu_launch(worker, launch, arguments);
}

/* The rows are resampled on the coarse side, where there are fewer of them, and where both input
 * and output are float planes. */
static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    bool reduces = stage->kind == TS_STAGE_REDUCE;
    TsRect input = ts_stage_input_rect(stage, tile->output.rect);
    TsRect fine = reduces ? input : tile->output.rect, coarse = reduces ? tile->output.rect : input;
    TsView between = {
        .rect = {fine.x, coarse.y, fine.width, coarse.height},
        .format = {TS_F32, stage->channels},
    };
    if (!ts_view_allocate(&between, worker->arena, worker->backend->memory, 0))
        return TS_NO_MEMORY;

    TsStageArguments first = {*stage, *tile}, second = first;
    first.tile.output = second.tile.input = between;
    TsStatus status = (reduces ? resample_columns : resample_rows)(worker, &first);
    return status != TS_OK ? status : (reduces ? resample_rows : resample_columns)(worker, &second);
}

static double scratch_bytes(const TsStage *stage)
{
    double step = ts_resample_step(stage->resample.y);
    return ts_plane_bytes(stage) / fmax(step, 1 / step);
}

const TsGpuMethod ts_gpu_reduce = {run, .scratch_bytes = scratch_bytes};
const TsGpuMethod ts_gpu_expand = {run, .scratch_bytes = scratch_bytes};
