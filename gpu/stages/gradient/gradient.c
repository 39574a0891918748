#include "gpu/launchers/patches.h"
#include "gpu/launchers/stencils.h"
#include "gpu/method.h"

#define BY_CHANNELS(name, reach)                                                                   \
    {KERNEL_##name##_8x1_##reach, TS_NO_KERNEL, KERNEL_##name##_8x3_##reach,                       \
     KERNEL_##name##_8x4_##reach}
#define BY_REACH(name) {BY_CHANNELS(name, 1), BY_CHANNELS(name, 2)}

static TsGpuKernel byte_kernel(const TsStage *stage)
{
    static const TsGpuKernel kernels[TS_TRANSFER_TO_SRGB + 1][2][2][4] = {
        [TS_TRANSFER_NONE] = {BY_REACH(slope), BY_REACH(magnitude)},
        [TS_TRANSFER_TO_LINEAR] = {BY_REACH(linear_slope), BY_REACH(linear_magnitude)},
    };
    TsGradientComponent shown = stage->gradient.component;
    if (stage->input_format.sample != TS_U8 || stage->store.pattern != TS_STORE_OFFSET ||
        shown > TS_GRADIENT_Y)
        return TS_NO_KERNEL;
    return kernels[stage->load.transfer][shown == TS_GRADIENT_MAGNITUDE][stage->reach_x - 1]
                  [stage->channels - 1];
}

static TsStatus filter_bytes(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsGradient *gradient = &stage->gradient;
    TsStencilArguments arguments = {*stage, *tile};
    bool vertical = gradient->component == TS_GRADIENT_Y;
    float *smooth = vertical ? arguments.across : arguments.down;
    float *difference = vertical ? arguments.down : arguments.across;
    for (int distance = 0, centre = stage->reach_x; distance <= centre; distance++) {
        smooth[centre - distance] = smooth[centre + distance] = gradient->smooth[distance];
        difference[centre - distance] = -gradient->difference[distance];
        difference[centre + distance] = gradient->difference[distance];
    }
    return ts_launch_stencil(worker, byte_kernel(stage), &arguments);
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (byte_kernel(stage))
        return filter_bytes(worker, stage, tile);
    bool grey = ts_working_channels(stage->load, stage->input_format) == 1;
    TsLaunch launch =
        ts_launch_in_bands(grey ? KERNEL_gradient_grey : KERNEL_gradient_colour, stage,
                           tile->output.rect, ts_band_rows(stage) + 2 * stage->reach_y);
    return ts_gpu_launch(worker, launch, &(TsPatchArguments){*stage, *tile, TS_WIDEST_PATCH});
}

const TsGpuMethod ts_gpu_gradient = {run};
