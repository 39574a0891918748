#include "gpu/launchers/patches.h"
#include "gpu/method.h"

static TsGpuKernel kernel_for(const TsStage *stage, const TsTile *tile)
{
    const TsFormat rgba8 = {TS_U8, 4};
    bool all_rgba8 = ts_same_layout(tile->input.format, rgba8) && stage->load.premultiply &&
                     ts_same_layout(tile->output.format, rgba8);
    for (int index = 0; index < stage->other_count; index++)
        all_rgba8 &= ts_same_layout(tile->others[index].format, rgba8);
    return stage->channels == 1 ? KERNEL_dense_grey
           : all_rgba8          ? KERNEL_dense_rgba8
                                : KERNEL_dense_colour;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int taps_x = 2 * stage->reach_x + 1, taps_y = 2 * stage->reach_y + 1,
        band = ts_band_rows(stage);
    int fitting_rows =
        (int)(TS_PLAIN_SHARED_BYTES / ts_patch_bytes(stage, TS_WIDEST_PATCH, stage->reach_x, 1));
    int weight_rows = ts_min(taps_y, fitting_rows - band + 1);

    const void *weights = NULL;
    TsStatus status = ts_gpu_upload(worker, stage->dense.weights,
                                    sizeof(float) * (size_t)(taps_x * taps_y), &weights);
    if (status != TS_OK)
        return status;
    return ts_gpu_launch(worker,
                         ts_launch_in_bands(kernel_for(stage, tile), stage, tile->output.rect,
                                            band + weight_rows - 1),
                         &(TsPatchArguments){*stage, *tile, TS_WIDEST_PATCH, weight_rows, weights});
}

static double picoseconds(const TsStage *stage)
{
    int reaches = stage->reach_x + stage->reach_y;
    return 2 + 0.06 * reaches * reaches;
}

const TsGpuMethod ts_gpu_dense = {run, picoseconds};
