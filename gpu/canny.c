#include "gpu/kernels/canny.h"

#include "gpu/stages.h"

static TsStatus launch_on_quads(TsWorker *worker, const char *kernel, int rows,
                                const TsStageArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsLaunch launch = {
        "canny", kernel,
        .grid = {ts_blocks_across(output, 4 * TS_CANNY_THREADS), ts_ceil_div(output.height, rows)},
        .block = {TS_CANNY_THREADS}};
    return ts_gpu_launch(worker, launch, arguments);
}

static TsStatus link_grid(TsWorker *worker, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int64_t nodes = ts_rect_area(rect) + 1;
    TsLinkArguments arguments = {tile->input, tile->output,
                                 .groups_across = ts_ceil_div(rect.width, TS_GPU_COLUMN_GROUP)};
    if (nodes <= UINT32_MAX)
        arguments.parents =
            ts_arena_take(worker->arena, &ts_device_memory, (size_t)nodes * sizeof(uint32_t));

    TsStatus status = arguments.parents ? TS_OK : TS_NO_MEMORY;
    const char *const kernels[] = {"plant", "merge", "promote"};
    for (int step = 0; step < 3 && status == TS_OK; step++) {
        int blocks = ts_ceil_div(arguments.groups_across * rect.height, TS_CANNY_THREADS);
        TsLaunch launch = {"hysteresis", kernels[step], .grid = {blocks},
                           .block = {TS_CANNY_THREADS}};
        status = ts_gpu_launch(worker, launch, &arguments);
    }
    return status;
}

TsStatus ts_gpu_canny(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsStageArguments arguments = {*stage, *tile};
    if (stage->canny.step == TS_CANNY_THIN)
        return launch_on_quads(worker, "thin", TS_THIN_ROWS, &arguments);
    if (stage->canny.step == TS_CANNY_LINK)
        return link_grid(worker, tile);
    return launch_on_quads(worker, "paint", TS_PAINT_ROWS, &arguments);
}
