#include "gpu/stages/pyramid/pyramid.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

/* The first launch fills the scratch memory, and the second makes the output from it. */
static TsStatus launch_both(TsWorker *worker, TsPyramidArguments *arguments, TsLaunch first,
                            TsLaunch second)
{
    arguments->scratch =
        ts_gpu_take(worker, (size_t)ts_rect_area(arguments->rect) * TS_PYRAMID_SCRATCH_BYTES);
    if (!arguments->scratch)
        return TS_NO_MEMORY;
    TsStatus status = ts_gpu_launch(worker, first, arguments);
    return status == TS_OK ? ts_gpu_launch(worker, second, arguments) : status;
}

static TsStatus summarise(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect output = tile->output.rect, input = ts_stage_input_rect(stage, output);
    TsRect columns = {input.x, output.y, input.width, output.height};
    return launch_both(worker, &(TsPyramidArguments){*stage, *tile, .rect = columns},
                       ts_launch_over(KERNEL_summarise_columns, columns, 4, 1),
                       ts_launch_over(KERNEL_summarise_rows, output, 1, 1));
}

static TsStatus remap(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect output = tile->output.rect, nodes = ts_stage_input_rect(stage, output);
    return launch_both(worker, &(TsPyramidArguments){*stage, *tile, .rect = nodes},
                       ts_launch_over(KERNEL_find_tones, nodes, 1, 1),
                       ts_launch_over(KERNEL_remap, output, 4, 1));
}

static double bytes_for_columns(const TsStage *stage)
{
    return TS_PYRAMID_SCRATCH_BYTES / ts_resample_step(stage->resample.y);
}

static double bytes_for_tones(const TsStage *stage)
{
    return TS_PYRAMID_SCRATCH_BYTES * ts_resample_step(stage->resample.x) *
           ts_resample_step(stage->resample.y);
}

static double picoseconds(const TsStage *stage)
{
    (void)stage;
    return 10;
}

const TsGpuMethod ts_gpu_summarise = {summarise, picoseconds, bytes_for_columns};
const TsGpuMethod ts_gpu_remap = {remap, picoseconds, bytes_for_tones};
