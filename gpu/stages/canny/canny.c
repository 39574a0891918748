#include "gpu/stages/canny/canny.h"

#include "gpu/method.h"

static TsStatus launch_on_quads(TsWorker *worker, TsGpuKernel kernel, int rows,
                                const TsStageArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsLaunch launch = {
        kernel,
        .grid = {ts_blocks_across(output, 4 * TS_CANNY_THREADS), ts_ceil_div(output.height, rows)},
        .block = {TS_CANNY_THREADS}};
    return ts_gpu_launch(worker, launch, arguments);
}

static TsStatus link_grid(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    (void)stage;
    TsRect rect = tile->output.rect;
    int64_t nodes = ts_rect_area(rect) + 1;
    TsLinkArguments arguments = {tile->input, tile->output,
                                 .groups_across = ts_ceil_div(rect.width, TS_GPU_COLUMN_GROUP)};
    if (nodes <= UINT32_MAX)
        arguments.parents = ts_gpu_take(worker, (size_t)nodes * sizeof(uint32_t));

    TsStatus status = arguments.parents ? TS_OK : TS_NO_MEMORY;
    const TsGpuKernel kernels[] = {KERNEL_plant, KERNEL_merge, KERNEL_promote};
    for (int step = 0; step < 3 && status == TS_OK; step++) {
        int blocks = ts_ceil_div(arguments.groups_across * rect.height, TS_CANNY_THREADS);
        TsLaunch launch = {kernels[step], .grid = {blocks}, .block = {TS_CANNY_THREADS}};
        status = ts_gpu_launch(worker, launch, &arguments);
    }
    return status;
}

static TsStatus thin(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return launch_on_quads(worker, KERNEL_thin, TS_THIN_ROWS, &(TsStageArguments){*stage, *tile});
}

static TsStatus paint(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return launch_on_quads(worker, KERNEL_paint, TS_PAINT_ROWS, &(TsStageArguments){*stage, *tile});
}

const TsGpuMethod ts_gpu_canny_thin = {thin};
const TsGpuMethod ts_gpu_canny_link = {link_grid};
const TsGpuMethod ts_gpu_canny_paint = {paint};
