#include "gpu/launchers/stencils.h"
#include "gpu/method.h"

#define BY_CHANNELS(name, reach)                                                                   \
    {KERNEL_##name##x1_##reach, KERNEL_##name##x2_##reach, KERNEL_##name##x3_##reach,              \
     KERNEL_##name##x4_##reach}

/* By transfer, sample, reach and channels. */
static const TsGpuKernel kernels[TS_TRANSFER_TO_SRGB + 1][TS_F32 + 1][TS_MAX_BINOMIAL_RADIUS][4] = {
    [TS_TRANSFER_NONE][TS_U8] = {BY_CHANNELS(binomial_8, 1), BY_CHANNELS(binomial_8, 2),
                                 BY_CHANNELS(binomial_8, 3)},
    [TS_TRANSFER_NONE][TS_U16] = {BY_CHANNELS(binomial_16, 1), BY_CHANNELS(binomial_16, 2),
                                  BY_CHANNELS(binomial_16, 3)},
    [TS_TRANSFER_NONE][TS_F32] = {BY_CHANNELS(binomial_32, 1)},
    [TS_TRANSFER_TO_LINEAR][TS_U8] = {BY_CHANNELS(linear_binomial_8, 1)},
    [TS_TRANSFER_TO_LINEAR][TS_U16] = {BY_CHANNELS(linear_binomial_16, 1)},
};

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsFormat format = tile->input.format;
    TsGpuKernel kernel =
        kernels[stage->load.transfer][format.sample][stage->reach_x - 1][format.channels - 1];
    return kernel ? ts_launch_stencil(worker, kernel, &(TsStencilArguments){*stage, *tile})
                  : ts_gpu_separable.run(worker, stage, tile);
}

const TsGpuMethod ts_gpu_binomial = {run};
