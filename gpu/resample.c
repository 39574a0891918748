#include "gpu/stages.h"

enum { LANES = 32, ROWS = 8 };

static TsStatus resample_columns(TsWorker *worker, const TsStageArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsLaunch launch = {
        "resample", "resample_columns",
        .grid = {ts_blocks_across(output, 4 * LANES), ts_ceil_div(output.height, ROWS)},
        .block = {LANES, ROWS}};
    return ts_gpu_launch(worker, launch, arguments);
}

static TsStatus resample_rows(TsWorker *worker, const TsStageArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsLaunch launch = {"resample", "resample_rows",
                       .grid = {ts_ceil_div(output.width, LANES), ts_ceil_div(output.height, ROWS)},
                       .block = {LANES, ROWS}};
    return ts_gpu_launch(worker, launch, arguments);
}

/* The rows are resampled on the coarse side, where there are fewer of them, and where both input
 * and output are float planes. */
TsStatus ts_gpu_resample(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    bool reduces = ts_stage_reduces(stage);
    TsRect input = ts_stage_input_rect(stage, tile->output.rect);
    TsRect fine = reduces ? input : tile->output.rect, coarse = reduces ? tile->output.rect : input;
    TsView between = {
        .rect = {fine.x, coarse.y, fine.width, coarse.height},
        .format = {TS_F32, ts_working_channels(stage->load, tile->input.format)},
    };
    if (!ts_view_allocate(&between, worker->arena, &ts_device_memory, 0))
        return TS_NO_MEMORY;

    TsStageArguments first = {*stage, *tile}, second = first;
    first.tile.output = second.tile.input = between;
    TsStatus status = (reduces ? resample_columns : resample_rows)(worker, &first);
    return status != TS_OK ? status : (reduces ? resample_rows : resample_columns)(worker, &second);
}
