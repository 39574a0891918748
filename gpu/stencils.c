/* Launchers of the small stencils: in registers where there is a kernel for that, else in patches.
 */
#include <stdio.h>

#include "gpu/kernels/stencil.h"
#include "gpu/stages.h"

/* More rows repeat less of the halo; fewer keep more loads in flight, which floats need most. Each
 * count makes whole batches with the halo. */
static int rows_per_thread(TsSample sample, int reach)
{
    if (reach == 1)
        return sample == TS_F32 ? 4 : 16;
    return 32;
}

static TsStatus launch_stencil(TsWorker *worker, const char *module, const char *name,
                               TsStencilArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsFormat format = arguments->tile.input.format;
    char kernel[48];
    const char *light = arguments->stage.load.transfer == TS_TRANSFER_TO_LINEAR ? "linear_" : "";
    snprintf(kernel, sizeof kernel, "%s%s_%dx%d_%d", light, name,
             8 * ts_sample_bytes(format.sample), format.channels, arguments->stage.reach_x);

    int row_bytes = ts_blocks_across(output, 1) * ts_pixel_bytes(format);

    arguments->vectors_across = ts_ceil_div(row_bytes, TS_STENCIL_BYTES);
    arguments->rows = rows_per_thread(format.sample, arguments->stage.reach_x);
    int threads = arguments->vectors_across * ts_ceil_div(output.height, arguments->rows);
    TsLaunch launch = {module, kernel, .grid = {ts_ceil_div(threads, TS_STENCIL_THREADS)},
                       .block = {TS_STENCIL_THREADS}};
    return ts_gpu_launch(worker, launch, arguments);
}

TsStatus ts_gpu_binomial(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsSample sample = tile->input.format.sample;
    TsTransfer transfer = stage->load.transfer;
    bool has_kernel = transfer == TS_TRANSFER_NONE ? sample != TS_F32 || stage->reach_x == 1
                                                   : transfer == TS_TRANSFER_TO_LINEAR &&
                                                         sample != TS_F32 && stage->reach_x == 1;
    if (!has_kernel)
        return ts_gpu_separable(worker, stage, tile);
    return launch_stencil(worker, "binomial", "binomial", &(TsStencilArguments){*stage, *tile});
}

static bool has_byte_kernel(const TsStage *stage, TsFormat input)
{
    return input.sample == TS_U8 && input.channels != 2 &&
           stage->load.transfer != TS_TRANSFER_TO_SRGB &&
           stage->finish.transfer == stage->load.transfer &&
           (!stage->load.luma || input.channels == 1) && stage->finish.kind == TS_FINISH_COLOUR &&
           stage->gradient.component <= TS_GRADIENT_Y;
}

TsStatus ts_gpu_gradient(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    if (!has_byte_kernel(stage, tile->input.format))
        return ts_gpu_gradient_in_patches(worker, stage, tile);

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
    const char *name = gradient->component == TS_GRADIENT_MAGNITUDE ? "magnitude" : "slope";
    return launch_stencil(worker, "gradient_bytes", name, &arguments);
}
