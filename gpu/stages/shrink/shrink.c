#include "gpu/stages/shrink/shrink.h"

#include "gpu/launchers/blocks.h"
#include "gpu/method.h"

/* A run begins with rows of blocks that finish nothing, so it is as long as still fills the card.
 */
enum { FEWEST_ROWS = 16, MOST_ROWS = 128, RUNS_A_MULTIPROCESSOR = 2 };

static TsStatus slide(TsWorker *worker, TsBlockArguments *arguments)
{
    TsRect cells = ts_shrink_cells(arguments->tile.output.rect);
    int strips = ts_ceil_div(cells.width, TS_SHRINK_COLUMNS);
    int runs = ts_ceil_div(RUNS_A_MULTIPROCESSOR * ts_gpu_card(worker)->multiprocessors, strips);
    arguments->rows =
        ts_round_down(ts_min(ts_max(cells.height / runs, FEWEST_ROWS), MOST_ROWS), TS_SHRINK_STEP);
    bool guided = arguments->stage.kind == TS_STAGE_WIENER;
    TsLaunch launch = {guided ? KERNEL_shrink_wiener : KERNEL_shrink_threshold,
                       .grid = {strips, ts_ceil_div(cells.height, arguments->rows)},
                       .block = {32, arguments->input.count}};
    return ts_gpu_launch(worker, launch, arguments);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsBlockArguments arguments = {*stage, *tile};
    TsStatus status = ts_gpu_begin_blocks(worker, &arguments, stage->channels);
    if (status == TS_OK)
        status = slide(worker, &arguments);
    if (status != TS_OK)
        return status;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_store_shrunk, tile->output.rect, 4, 1),
                         &arguments);
}

static double picoseconds(const TsStage *stage)
{
    return stage->kind == TS_STAGE_WIENER ? 47 : 28;
}

static double scratch_bytes(const TsStage *stage)
{
    return (stage->kind == TS_STAGE_WIENER ? 3 : 2) * ts_plane_bytes(stage);
}

const TsGpuMethod ts_gpu_threshold = {run, picoseconds, scratch_bytes};
const TsGpuMethod ts_gpu_wiener = {run, picoseconds, scratch_bytes};
