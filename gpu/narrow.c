#include "gpu/kernels/narrow.h"

#include <stdio.h>

#include "gpu/stages.h"

enum { FEWEST_ROWS = 16, MOST_ROWS = 64, WARPS_PER_MULTIPROCESSOR = 48 };

bool ts_gpu_is_narrow(const TsStage *stage)
{
    return stage->finish.kind == TS_FINISH_PLANE && stage->output_format.channels == 1 &&
           stage->reach_x == stage->reach_y && stage->reach_x <= TS_NARROW_RADIUS;
}

TsStatus ts_gpu_narrow(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect output = tile->output.rect;
    /* Tall strips repeat less of the halo, but there must be enough of them to fill the GPU. */
    int across = ts_blocks_across(output, TS_NARROW_COLUMNS);
    int down = ts_ceil_div(WARPS_PER_MULTIPROCESSOR * ts_gpu_limits().multiprocessors, across);
    int rows = ts_min(ts_max(output.height / down, FEWEST_ROWS), MOST_ROWS);

    char kernel[24];
    snprintf(kernel, sizeof kernel, "narrow_%d", stage->reach_x);
    TsLaunch launch = {"narrow", kernel,
                       .grid = {across, ts_ceil_div(output.height, rows * TS_NARROW_WARPS)},
                       .block = {32, TS_NARROW_WARPS}};
    return ts_gpu_launch(worker, launch, &(TsNarrowArguments){*stage, *tile, rows});
}
