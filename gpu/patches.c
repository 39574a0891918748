/* Launchers of the kernels that work from patches in shared memory. */
#include <stdio.h>

#include "gpu/kernels/banded.h"
#include "gpu/stages.h"

enum { WIDEST_BLOCK = 64, TALLEST_STRIP = 512, BLOCKS_PER_MULTIPROCESSOR = 3 };
enum { KERNEL_NAME_BYTES = 32 };

typedef struct {
    size_t value_bytes;
    int band;
    bool grey;
} Shape;

static Shape shape_of(const TsStage *stage, const TsTile *tile)
{
    int channels = ts_working_channels(stage->load, tile->input.format);
    size_t value_bytes = ts_patch_value_bytes(channels);
    return (Shape){value_bytes, ts_patch_band(value_bytes), channels == 1};
}

/* Common cases have kernels of their own, which spend nothing on telling formats apart. */
static const char *variant_for(const TsStage *stage, const TsTile *tile)
{
    static const struct {
        bool dense;
        TsSample sample;
        int channels;
        TsFinishKind finish;
        const char *name;
    } special[] = {
        {false, TS_U8, 1, TS_FINISH_SMOOTH, "grey8"},
        {false, TS_U8, 3, TS_FINISH_SMOOTH, "rgb8"},
        {false, TS_U8, 4, TS_FINISH_SMOOTH, "rgba8"},
        {false, TS_F32, 4, TS_FINISH_SMOOTH, "rgba32"},
        {true, TS_U8, 4, TS_FINISH_CONVOLVE, "rgba8"},
    };
    TsFormat input = tile->input.format;
    bool plain_load = input.channels == 1 || (stage->load.premultiply && !stage->load.luma);
    for (size_t index = 0; plain_load && index < sizeof special / sizeof *special; index++)
        if (special[index].dense == (stage->kind == TS_STAGE_DENSE) &&
            special[index].sample == input.sample && special[index].channels == input.channels &&
            special[index].finish == stage->finish.kind)
            return special[index].name;
    return shape_of(stage, tile).grey ? "grey" : "colour";
}

static size_t patch_bytes(Shape shape, int columns, int reach_x, int rows)
{
    return (size_t)ts_patch_pitch(columns + 2 * ts_patch_margin(reach_x)) * (size_t)rows *
           shape.value_bytes;
}

static size_t strip_bytes(Shape shape, int columns, const TsStage *stage)
{
    return patch_bytes(shape, columns, stage->reach_x, shape.band) +
           patch_bytes(shape, columns, 0, shape.band + 2 * stage->reach_y);
}

/* Tall strips repeat less of the row pass, but there must be enough of them to fill the GPU. With
 * the `lag` rows before its first output, a strip is whole bands. */
static int strip_rows(int band, int lag, int strips_across, int height)
{
    int wanted =
        ts_ceil_div(BLOCKS_PER_MULTIPROCESSOR * ts_gpu_limits().multiprocessors, strips_across);
    int rows = ts_min(ts_ceil_div(height, wanted), TALLEST_STRIP);
    return ts_ceil_div(ts_max(rows, lag) + lag, band) * band - lag;
}

static TsStatus filter_in_strips(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Shape shape = shape_of(stage, tile);
    int columns = WIDEST_BLOCK;
    while (strip_bytes(shape, columns, stage) > ts_gpu_limits().shared_bytes)
        columns /= 2;
    int across = ts_blocks_across(tile->output.rect, columns), height = tile->output.rect.height;
    int rows = strip_rows(shape.band, 2 * stage->reach_y, across, height);
    char kernel[KERNEL_NAME_BYTES];
    snprintf(kernel, sizeof kernel, "separable_%s", variant_for(stage, tile));
    TsLaunch launch = {
        "separable",
        kernel,
        .grid = {across, ts_ceil_div(height, rows)},
        .block = {columns / TS_RUN * shape.band},
        .shared_bytes = strip_bytes(shape, columns, stage),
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
    int rows = strip_rows(TS_BANDED_ROWS, 2 * reach, across, height);
    char kernel[KERNEL_NAME_BYTES];
    snprintf(kernel, sizeof kernel, "banded_%s_%d", variant_for(stage, tile), reach);
    TsLaunch launch = {
        "banded",
        kernel,
        .grid = {across, ts_ceil_div(height, rows)},
        .block = {TS_BANDED_THREADS},
        .shared_bytes = ts_banded_weight_bytes(reach) + ts_banded_patch_bytes(reach),
    };
    return ts_gpu_launch(worker, launch, &(TsPatchArguments){*stage, *tile, .rows = rows});
}

/* Zeros cost as much as taps, so the taps must fill three quarters of the band. And rounding varies
 * from pixel to pixel, which any other finish, or a later stage, would magnify. */
static bool suits_tensor_cores(const TsStage *stage, const TsTile *tile)
{
    return ts_gpu_limits().strong_tensor_cores && !shape_of(stage, tile).grey &&
           2 * (stage->reach_x + stage->reach_y) >= 3 * banded_reach(stage) &&
           stage->finish.kind == TS_FINISH_SMOOTH;
}

TsStatus ts_gpu_separable(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (ts_gpu_is_narrow(stage))
        return ts_gpu_narrow(worker, stage, tile);
    return suits_tensor_cores(stage, tile) ? filter_on_tensor_cores(worker, stage, tile)
                                           : filter_in_strips(worker, stage, tile);
}

/* For kernels whose blocks each compute one band of WIDEST_BLOCK columns. */
static TsLaunch band_launch(const TsStage *stage, const TsTile *tile, int patch_rows)
{
    Shape shape = shape_of(stage, tile);
    return (TsLaunch){
        .grid = {ts_blocks_across(tile->output.rect, WIDEST_BLOCK),
                 ts_ceil_div(tile->output.rect.height, shape.band)},
        .block = {WIDEST_BLOCK / TS_RUN * shape.band},
        .shared_bytes = patch_bytes(shape, WIDEST_BLOCK, stage->reach_x, patch_rows),
    };
}

TsStatus ts_gpu_dense(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Shape shape = shape_of(stage, tile);
    int taps_x = 2 * stage->reach_x + 1, taps_y = 2 * stage->reach_y + 1;
    int fitting_rows =
        (int)(TS_PLAIN_SHARED_BYTES / patch_bytes(shape, WIDEST_BLOCK, stage->reach_x, 1));
    int weight_rows = ts_min(taps_y, fitting_rows - shape.band + 1);

    const void *weights = NULL;
    TsStatus status = ts_gpu_upload(worker, stage->dense.weights,
                                    sizeof(float) * (size_t)(taps_x * taps_y), &weights);
    if (status != TS_OK)
        return status;
    TsLaunch launch = band_launch(stage, tile, shape.band + weight_rows - 1);
    char kernel[KERNEL_NAME_BYTES];
    snprintf(kernel, sizeof kernel, "dense_%s", variant_for(stage, tile));
    launch.module = "dense";
    launch.kernel = kernel;
    return ts_gpu_launch(worker, launch,
                         &(TsPatchArguments){*stage, *tile, WIDEST_BLOCK, weight_rows, weights});
}

TsStatus ts_gpu_gradient_in_patches(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    Shape shape = shape_of(stage, tile);
    TsLaunch launch = band_launch(stage, tile, shape.band + 2 * stage->reach_y);
    launch.module = "gradient";
    launch.kernel = shape.grey ? "gradient_grey" : "gradient_colour";
    return ts_gpu_launch(worker, launch, &(TsPatchArguments){*stage, *tile, WIDEST_BLOCK});
}
