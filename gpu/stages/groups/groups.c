#include "gpu/stages/groups/groups.h"

#include "gpu/launchers/blocks.h"
#include "gpu/method.h"

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsBlockArguments arguments = {*stage, *tile};
    TsRect leaders = ts_group_leaders(tile->output.rect);
    TsLaunch launch = {KERNEL_filter_groups,
                       .grid = {ts_ceil_div(leaders.width, TS_LEADERS_SIDE),
                                ts_ceil_div(leaders.height, TS_LEADERS_SIDE)},
                       .block = {32, TS_LEADERS_SIDE, TS_LEADERS_SIDE}};
    TsStatus status = ts_gpu_begin_blocks(worker, &arguments, stage->channels + 1);
    if (status == TS_OK)
        status = ts_planes_clear(&arguments.changes, worker, sizeof(float));
    if (status == TS_OK)
        status = ts_gpu_launch(worker, launch, &arguments);
    if (status != TS_OK)
        return status;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_store_grouped, tile->output.rect, 4, 1),
                         &arguments);
}

static double picoseconds(const TsStage *stage)
{
    return stage->input_format.channels == 1 ? 1600 : 900;
}

static double scratch_bytes(const TsStage *stage)
{
    return 3 * ts_plane_bytes(stage) + sizeof(float);
}

const TsGpuMethod ts_gpu_groups = {run, picoseconds, scratch_bytes};
