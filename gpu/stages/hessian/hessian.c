#include "gpu/stages/hessian/hessian.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

static TsStatus run_hessian(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    TsLaunch launch = {KERNEL_hessian,
                       .grid = {ts_blocks_across(rect, ts_hessian_columns(stage->reach_x)),
                                ts_ceil_div(rect.height, TS_RUN)},
                       .block = {TS_HESSIAN_THREADS}};
    return ts_gpu_launch(worker, launch, &(TsHessianArguments){*stage, *tile, *stage->hessian});
}

static TsStatus run_ridge(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_ridge, tile->output.rect, 4, 1),
                         &(TsStageArguments){*stage, *tile});
}

static double picoseconds(const TsStage *stage)
{
    return 6 + 0.5 * (stage->reach_x + stage->reach_y);
}

const TsGpuMethod ts_gpu_hessian = {run_hessian, picoseconds};
const TsGpuMethod ts_gpu_ridge = {run_ridge};
