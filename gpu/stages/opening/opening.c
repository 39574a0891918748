#include "gpu/stages/opening/opening.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

/* With its halo, a block's part of a row fits 32 KB of shared memory twice. */
enum { FEWEST_COLUMNS = 1024, COLUMNS_PER_RADIUS = 6 };

static TsStatus least_across(TsWorker *worker, TsOpeningPass pass)
{
    int radius = pass.opening.radius;
    int blocks = ts_ceil_div(pass.rect.width, ts_max(FEWEST_COLUMNS, COLUMNS_PER_RADIUS * radius));
    pass.columns = ts_ceil_div(pass.rect.width, blocks);
    TsLaunch launch = {KERNEL_least_across, .grid = {pass.rect.height, blocks, pass.to.count},
                       .block = {TS_OPENING_THREADS},
                       .shared_bytes = 2 * sizeof(uint32_t) * (size_t)(pass.columns + 2 * radius)};
    return ts_gpu_launch(worker, launch, &pass);
}

/* From one set of planes to the other, and back. */
static TsStatus least_in_squares(TsWorker *worker, TsOpeningPass pass)
{
    int radius = pass.opening.radius;
    TsOpeningPass rows = pass;
    rows.rect = ts_rect_grow(pass.rect, 0, radius);
    TsStatus status = least_across(worker, rows);
    if (status != TS_OK)
        return status;

    pass.from = rows.to;
    pass.to = rows.from;
    TsLaunch launch = {KERNEL_least_down,
                       .grid = {ts_blocks_across(pass.rect, TS_OPENING_THREADS),
                                ts_ceil_div(pass.rect.height, 2 * radius + 1), pass.to.count},
                       .block = {TS_OPENING_THREADS}};
    return ts_gpu_launch(worker, launch, &pass);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int radius = stage->opening.radius;
    TsRect rect = tile->output.rect;
    TsPlanes keys = {.rect = ts_rect_grow(rect, radius, 2 * radius),
                     .count = ts_opening_planes(stage->input_format)};
    TsPlanes spare = keys;
    if (!ts_planes_allocate(&keys, worker, sizeof(uint32_t)) ||
        !ts_planes_allocate(&spare, worker, sizeof(uint32_t)))
        return TS_NO_MEMORY;

    TsOpeningPass first = {stage->opening, tile->input, keys, spare, rect}, second = first;
    first.rect = ts_rect_grow(rect, radius, radius);
    first.is_first = true;
    TsStatus status = least_in_squares(worker, first);
    if (status == TS_OK)
        status = least_in_squares(worker, second);
    if (status != TS_OK)
        return status;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_store_keys, rect, 4, 1),
                         &(TsChannelArguments){*stage, *tile, keys});
}

static double picoseconds(const TsStage *stage)
{
    return 36.0 * ts_opening_planes(stage->input_format) / stage->input_format.channels;
}

static double scratch_bytes(const TsStage *stage)
{
    return 2.0 * sizeof(uint32_t) * ts_opening_planes(stage->input_format);
}

const TsGpuMethod ts_gpu_opening = {run, picoseconds, scratch_bytes, ts_always_heavy};
