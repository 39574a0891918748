#include "gpu/launchers/stencils.h"

/* More rows repeat less of the halo; fewer keep more loads in flight, which floats need most. Each
 * count makes whole batches with the halo. */
static int rows_per_thread(TsSample sample, int reach)
{
    if (reach == 1)
        return sample == TS_F32 ? 4 : 16;
    return 32;
}

TsStatus ts_launch_stencil(TsWorker *worker, TsGpuKernel kernel, TsStencilArguments *arguments)
{
    TsRect output = arguments->tile.output.rect;
    TsFormat format = arguments->tile.input.format;
    int row_bytes = ts_blocks_across(output, 1) * ts_pixel_bytes(format);
    worker->shortcuts |= TS_SHORTCUT_REGISTERS;
    arguments->vectors_across = ts_ceil_div(row_bytes, TS_STENCIL_BYTES);
    arguments->rows = rows_per_thread(format.sample, arguments->stage.reach_x);
    int threads = arguments->vectors_across * ts_ceil_div(output.height, arguments->rows);
    TsLaunch launch = {kernel, .grid = {ts_ceil_div(threads, TS_STENCIL_THREADS)},
                       .block = {TS_STENCIL_THREADS}};
    return ts_gpu_launch(worker, launch, arguments);
}
