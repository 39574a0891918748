#include "gpu/launchers/blocks.h"

TsStatus ts_gpu_begin_blocks(TsWorker *worker, TsBlockArguments *arguments, int change_count)
{
    TsRect rect = arguments->tile.input.rect;
    bool guided = arguments->stage.kind != TS_STAGE_THRESHOLD;
    arguments->input = arguments->guide =
        (TsPlanes){.rect = rect, .count = arguments->stage.channels};
    arguments->changes = (TsPlanes){.rect = rect, .count = change_count};
    if (!ts_planes_allocate(&arguments->input, worker, sizeof(float)) ||
        (guided && !ts_planes_allocate(&arguments->guide, worker, sizeof(float))) ||
        !ts_planes_allocate(&arguments->changes, worker, sizeof(float)))
        return TS_NO_MEMORY;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_split_opponents, rect, 4, 1 + guided),
                         arguments);
}
