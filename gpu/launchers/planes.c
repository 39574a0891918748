#include "gpu/launchers/planes.h"

enum { LANES = 32, ROWS = 8 };

bool ts_planes_allocate(TsPlanes *planes, TsWorker *worker, size_t element_bytes)
{
    planes->pitch = (ptrdiff_t)ts_blocks_across(planes->rect, LANES) * LANES;
    planes->spacing = planes->pitch * planes->rect.height;
    uint8_t *block = ts_gpu_take(worker, planes->spacing * planes->count * element_bytes);
    if (block)
        planes->data = block + (planes->rect.x - ts_first_column(planes->rect)) * element_bytes;
    return block != NULL;
}

TsStatus ts_planes_clear(const TsPlanes *planes, TsWorker *worker, size_t element_bytes)
{
    size_t lead = (planes->rect.x - ts_first_column(planes->rect)) * element_bytes;
    return ts_gpu_clear(worker, (uint8_t *)planes->data - lead,
                        planes->spacing * planes->count * element_bytes);
}

TsLaunch ts_launch_over(TsGpuKernel kernel, TsRect rect, int columns, int planes)
{
    return (TsLaunch){
        kernel,
        .grid = {ts_blocks_across(rect, columns * LANES), ts_ceil_div(rect.height, ROWS), planes},
        .block = {LANES, ROWS}};
}

TsStatus ts_gpu_split(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                      TsPlanes *channels)
{
    *channels = (TsPlanes){.rect = ts_stage_input_rect(stage, tile->output.rect),
                           .count = tile->input.format.channels};
    if (!ts_planes_allocate(channels, worker, sizeof(float)))
        return TS_NO_MEMORY;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_split_channels, channels->rect, 4, 1),
                         &(TsChannelArguments){*stage, *tile, *channels});
}

TsStatus ts_gpu_merge(TsWorker *worker, const TsStage *stage, const TsTile *tile, TsPlanes colours)
{
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_merge_channels, tile->output.rect, 4, 1),
                         &(TsChannelArguments){*stage, *tile, colours});
}
