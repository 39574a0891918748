#include "gpu/launchers/patches.h"
#include "gpu/method.h"
#include "gpu/stages/separable/banded.h"
#include "gpu/stages/separable/narrow.h"

enum { TALLEST_STRIP = 512, BLOCKS_PER_MULTIPROCESSOR = 3 };
enum { FEWEST_NARROW_ROWS = 16, MOST_NARROW_ROWS = 64, WARPS_PER_MULTIPROCESSOR = 48 };

typedef struct {
    TsGpuKernel strips, banded_16, banded_32;
} Kernels;

/* Common means have kernels of their own, which spend nothing on telling formats apart. */
static Kernels kernels_for(const TsStage *stage)
{
    static const Kernels grey = {KERNEL_separable_grey};
    static const Kernels colour = {KERNEL_separable_colour, KERNEL_banded_colour_16,
                                   KERNEL_banded_colour_32};
    static const Kernels means[TS_F32 + 1][5] = {
        [TS_U8][1] = {KERNEL_separable_grey8},
        [TS_U8][3] = {KERNEL_separable_rgb8, KERNEL_banded_rgb8_16, KERNEL_banded_rgb8_32},
        [TS_U8][4] = {KERNEL_separable_rgba8, KERNEL_banded_rgba8_16, KERNEL_banded_rgba8_32},
        [TS_F32][4] = {KERNEL_separable_rgba32, KERNEL_banded_rgba32_16, KERNEL_banded_rgba32_32},
    };
    Kernels special = means[stage->input_format.sample][stage->input_format.channels];
    if (special.strips && stage->store.pattern == TS_STORE_MEAN)
        return special;
    return stage->channels == 1 ? grey : colour;
}

static size_t strip_bytes(const TsStage *stage, int columns)
{
    int band = ts_band_rows(stage);
    return ts_patch_bytes(stage, columns, stage->reach_x, band) +
           ts_patch_bytes(stage, columns, 0, band + 2 * stage->reach_y);
}

/* Tall strips repeat less of the row pass, but there must be enough of them to fill the GPU. With
 * the `lag` rows before its first output, a strip is whole bands. */
static int strip_rows(const TsWorker *worker, int band, int lag, int strips_across, int height)
{
    int wanted = ts_ceil_div(BLOCKS_PER_MULTIPROCESSOR * ts_gpu_card(worker)->multiprocessors,
                             strips_across);
    int rows = ts_min(ts_ceil_div(height, wanted), TALLEST_STRIP);
    return ts_ceil_div(ts_max(rows, lag) + lag, band) * band - lag;
}

static TsStatus filter_in_strips(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int columns = TS_WIDEST_PATCH, band = ts_band_rows(stage);
    while (strip_bytes(stage, columns) > ts_gpu_card(worker)->shared_bytes)
        columns /= 2;
    int across = ts_blocks_across(tile->output.rect, columns), height = tile->output.rect.height;
    int rows = strip_rows(worker, band, 2 * stage->reach_y, across, height);
    TsLaunch launch = {
        kernels_for(stage).strips,
        .grid = {across, ts_ceil_div(height, rows)},
        .block = {columns / TS_RUN * band},
        .shared_bytes = strip_bytes(stage, columns),
    };
    return ts_gpu_launch(worker, launch, &(TsPatchArguments){*stage, *tile, columns, rows});
}

/* That of the matrices, in which the taps beyond the filter's own are zeros. */
static int banded_reach(const TsStage *stage)
{
    return ts_max(stage->reach_x, stage->reach_y) <= 16 ? 16 : 32;
}

static TsStatus filter_on_tensor_cores(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect output = tile->output.rect;
    int reach = banded_reach(stage);
    int across = ts_blocks_across(output, TS_BANDED_COLUMNS);
    int height = output.y + output.height - ts_round_down(output.y, TS_BANDED_STEP);
    int rows = strip_rows(worker, TS_BANDED_ROWS, 2 * reach, across, height);
    worker->shortcuts |= TS_SHORTCUT_TENSOR_CORES;
    TsLaunch launch = {
        reach == 16 ? kernels_for(stage).banded_16 : kernels_for(stage).banded_32,
        .grid = {across, ts_ceil_div(height, rows)},
        .block = {TS_BANDED_THREADS},
        .shared_bytes = ts_banded_weight_bytes(reach) + ts_banded_patch_bytes(reach),
    };
    return ts_gpu_launch(worker, launch, &(TsPatchArguments){*stage, *tile, .rows = rows});
}

/* Zeros cost as much as taps, so the taps must fill three quarters of the band. And rounding varies
 * from pixel to pixel, which any other store, or a later stage, would magnify. */
static bool suits_tensor_cores(const TsWorker *worker, const TsStage *stage)
{
    return ts_gpu_card(worker)->strong_tensor_cores && stage->channels > 1 &&
           2 * (stage->reach_x + stage->reach_y) >= 3 * banded_reach(stage) &&
           stage->store.pattern == TS_STORE_MEAN;
}

static bool is_narrow(const TsStage *stage)
{
    return stage->store.pattern == TS_STORE_FLOATS && stage->channels == 1 &&
           stage->reach_x == stage->reach_y && stage->reach_x <= TS_NARROW_RADIUS;
}

static TsStatus filter_narrowly(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    static const TsGpuKernel by_radius[TS_NARROW_RADIUS + 1] = {
        KERNEL_narrow_0, KERNEL_narrow_1, KERNEL_narrow_2, KERNEL_narrow_3, KERNEL_narrow_4,
        KERNEL_narrow_5, KERNEL_narrow_6, KERNEL_narrow_7, KERNEL_narrow_8,
    };
    TsRect output = tile->output.rect;
    int across = ts_blocks_across(output, TS_NARROW_COLUMNS);
    int down = ts_ceil_div(WARPS_PER_MULTIPROCESSOR * ts_gpu_card(worker)->multiprocessors, across);
    int rows = ts_min(ts_max(output.height / down, FEWEST_NARROW_ROWS), MOST_NARROW_ROWS);
    TsLaunch launch = {by_radius[stage->reach_x],
                       .grid = {across, ts_ceil_div(output.height, rows * TS_NARROW_WARPS)},
                       .block = {32, TS_NARROW_WARPS}};
    return ts_gpu_launch(worker, launch, &(TsNarrowArguments){*stage, *tile, rows});
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (is_narrow(stage))
        return filter_narrowly(worker, stage, tile);
    return suits_tensor_cores(worker, stage) ? filter_on_tensor_cores(worker, stage, tile)
                                             : filter_in_strips(worker, stage, tile);
}

static double picoseconds(const TsStage *stage)
{
    return 2 + 0.12 * (stage->reach_x + stage->reach_y);
}

const TsGpuMethod ts_gpu_separable = {run, picoseconds};
