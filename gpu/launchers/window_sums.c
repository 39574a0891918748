#include "gpu/launchers/window_sums.h"

const TsWindowAxis ts_float_columns = {KERNEL_float_runs, KERNEL_float_windows, sizeof(float)};

static TsRect transposed(TsRect rect)
{
    return (TsRect){rect.y, rect.x, rect.height, rect.width};
}

static TsStatus sum_runs(TsWorker *worker, TsWindowAxis axis, TsWindowArguments *arguments)
{
    TsRect sums = arguments->sums.rect;
    int runs = (2 * arguments->radius + 1) / TS_WINDOW_RUN;
    if (runs < 2)
        return TS_OK;
    arguments->runs = (TsPlanes){
        .rect = {sums.y, 0, sums.height, ts_blocks_across(sums, TS_WINDOW_RUN) + runs - 1},
        .count = arguments->sums.count};
    if (!ts_planes_allocate(&arguments->runs, worker, axis.sum_bytes))
        return TS_NO_MEMORY;
    return ts_gpu_launch(worker,
                         ts_launch_over(axis.runs, arguments->runs.rect, 1, arguments->runs.count),
                         arguments);
}

static TsStatus sum_axis(TsWorker *worker, TsWindowAxis axis, TsWindowArguments *arguments)
{
    TsRect rect = arguments->sums.rect;
    int planes = arguments->sums.count;
    TsLaunch launch = {
        axis.windows,
        .grid = {ts_blocks_across(transposed(rect), TS_WINDOW_SQUARE),
                 ts_blocks_across(rect, TS_WINDOW_SQUARE)},
        .block = {TS_WINDOW_SQUARE, TS_WINDOW_SQUARE / TS_WINDOW_RUN, planes},
        .shared_bytes = axis.sum_bytes * planes * TS_WINDOW_SQUARE * (TS_WINDOW_SQUARE + 1),
    };
    TsStatus status = sum_runs(worker, axis, arguments);
    return status == TS_OK ? ts_gpu_launch(worker, launch, arguments) : status;
}

TsStatus ts_sum_windows(TsWorker *worker, TsWindowAxis columns, TsWindowAxis rows, TsSize radius,
                        TsWindowArguments arguments)
{
    int mark = worker->arena->taken;
    TsPlanes sums = arguments.sums;
    arguments.sums.rect = transposed(ts_rect_grow(sums.rect, radius.width, 0));
    arguments.radius = radius.height;
    if (!ts_planes_allocate(&arguments.sums, worker, columns.sum_bytes))
        return TS_NO_MEMORY;
    TsStatus status = sum_axis(worker, columns, &arguments);

    arguments.terms = arguments.sums;
    arguments.sums = sums;
    arguments.radius = radius.width;
    if (status == TS_OK)
        status = sum_axis(worker, rows, &arguments);
    ts_arena_rewind(worker->arena, mark);
    return status;
}
