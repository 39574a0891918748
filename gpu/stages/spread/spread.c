#include "gpu/stages/spread/spread.h"

#include "gpu/launchers/planes.h"
#include "gpu/method.h"

enum { WARP = 32 };

static size_t element_bytes(const TsStage *stage)
{
    return sizeof(float) * (stage->channels == 1 ? 1 : 4);
}

/* The levels that go to a plane. */
static int kept_levels(const TsStage *stage)
{
    return stage->spread.level_count - !stage->spread.halved;
}

static TsStatus sum_level(TsWorker *worker, const TsSpreadArguments *arguments)
{
    static const TsGpuKernel kernels[2][2] = {{KERNEL_spread_grey, KERNEL_spread_grey_last},
                                              {KERNEL_spread_colour, KERNEL_spread_colour_last}};
    const TsStage *stage = &arguments->stage;
    TsRect rect = ts_spread_rect(&stage->spread, arguments->level, arguments->tile.output.rect);
    TsLaunch launch = {kernels[stage->channels > 1][arguments->level == kept_levels(stage)],
                       .grid = {ts_blocks_across(rect, WARP),
                                ts_ceil_div(rect.height, TS_SPREAD_WARPS * TS_SPREAD_ROWS)},
                       .block = {WARP, TS_SPREAD_WARPS}};
    return ts_gpu_launch(worker, launch, arguments);
}

/* The last threads read as many rows as the others. */
static bool allocate_with_spare_rows(TsPlanes *planes, TsWorker *worker, size_t element_bytes)
{
    planes->rect.height += TS_SPREAD_ROWS;
    bool allocated = ts_planes_allocate(planes, worker, element_bytes);
    planes->rect.height -= TS_SPREAD_ROWS;
    return allocated;
}

/* The levels take turns in two planes, each of which has room for any of them. */
static bool allocate(TsWorker *worker, TsSpreadArguments *arguments)
{
    const TsStage *stage = &arguments->stage;
    TsRect output = arguments->tile.output.rect, wide = ts_stage_input_rect(stage, output),
           all = {0};
    for (int index = 0; index < kept_levels(stage); index++)
        all = ts_rect_union(all, ts_spread_rect(&stage->spread, index, output));
    arguments->values = stage->spread.halved
                            ? (TsPlanes){.rect = ts_dealt_rect(wide), .count = TS_DEALT_PLANES}
                            : (TsPlanes){.rect = wide, .count = 1};
    arguments->sums = arguments->before = (TsPlanes){.rect = all, .count = 1};
    size_t bytes = element_bytes(stage);
    return allocate_with_spare_rows(&arguments->values, worker, bytes) &&
           (kept_levels(stage) < 1 || allocate_with_spare_rows(&arguments->sums, worker, bytes)) &&
           (kept_levels(stage) < 2 || allocate_with_spare_rows(&arguments->before, worker, bytes));
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    bool halved = stage->spread.halved;
    TsSpreadArguments arguments = {*stage, *tile};
    if (!allocate(worker, &arguments))
        return TS_NO_MEMORY;
    const void *strokes = NULL;
    TsStatus status =
        ts_gpu_upload(worker, stage->spread.strokes,
                      sizeof(TsStroke) * (size_t)stage->spread.stroke_count, &strokes);
    arguments.stage.spread.strokes = strokes;
    TsLaunch load = ts_launch_over(halved ? KERNEL_spread_deal : KERNEL_spread_load,
                                   arguments.values.rect, halved ? 2 : 4, 1);
    if (status == TS_OK)
        status = ts_gpu_launch(worker, load, &arguments);
    for (; status == TS_OK && arguments.level < stage->spread.level_count; arguments.level++) {
        status = sum_level(worker, &arguments);
        TsPlanes spent = arguments.before;
        arguments.before = arguments.sums;
        arguments.sums = spent;
    }
    if (status != TS_OK || !halved)
        return status;
    return ts_gpu_launch(worker, ts_launch_over(KERNEL_spread_interpolate, tile->output.rect, 4, 1),
                         &arguments);
}

static double picoseconds(const TsStage *stage)
{
    return 8 + (stage->spread.halved ? 0.06 : 0.25) * stage->spread.stroke_count;
}

static double scratch_bytes(const TsStage *stage)
{
    return (double)element_bytes(stage) *
           (stage->spread.halved ? 1.75 : ts_min(stage->spread.level_count, 3));
}

const TsGpuMethod ts_gpu_spread = {run, picoseconds, scratch_bytes, ts_always_heavy};
