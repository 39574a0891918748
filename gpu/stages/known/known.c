#include "gpu/launchers/planes.h"
#include "gpu/method.h"

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_known, tile->output.rect, 4, 1),
                         &(TsStageArguments){*stage, *tile});
}

const TsGpuMethod ts_gpu_known = {run};
