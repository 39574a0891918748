#include "gpu/stages/depth/depth.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

static TsStatus encode(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_depth_codes, tile->output.rect, 1, 1),
                         &(TsStageArguments){*stage, *tile});
}

static TsStatus fill(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    static const TsGpuKernel kernels[] = {KERNEL_holes_begin, KERNEL_holes_join,
                                          KERNEL_holes_measure, KERNEL_holes_fill};
    (void)stage;
    TsRect rect = tile->output.rect;
    TsHoleArguments arguments = {*tile};
    if (ts_rect_area(rect) <= INT32_MAX)
        arguments.links = ts_gpu_take(worker, sizeof(int) * (size_t)ts_rect_area(rect));
    TsStatus status = arguments.links ? TS_OK : TS_NO_MEMORY;
    for (size_t index = 0; status == TS_OK && index < sizeof kernels / sizeof *kernels; index++)
        status = ts_gpu_launch(worker, ts_launch_over(kernels[index], rect, 1, 1), &arguments);
    return status;
}

static double picoseconds(const TsStage *stage)
{
    (void)stage;
    return 20;
}

const TsGpuMethod ts_gpu_depth = {encode};
const TsGpuMethod ts_gpu_fill_holes = {fill, picoseconds, ts_plane_bytes};
