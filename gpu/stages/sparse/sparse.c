#include "gpu/stages/sparse/sparse.h"

#include "gpu/method.h"

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsSparse *sparse = &stage->sparse;
    const void *runs = NULL, *weights = NULL;
    TsStatus status =
        ts_gpu_upload(worker, sparse->runs, sizeof(TsWeightRun) * sparse->run_count, &runs);
    if (status == TS_OK)
        status =
            ts_gpu_upload(worker, sparse->weights, sizeof(float) * sparse->weight_count, &weights);
    if (status != TS_OK)
        return status;

    TsStageArguments arguments = {*stage, *tile};
    arguments.stage.sparse.runs = runs;
    arguments.stage.sparse.weights = weights;
    TsRect rect = tile->output.rect;
    TsLaunch launch = {KERNEL_sparse,
                       .grid = {ts_blocks_across(rect, TS_SPARSE_COLUMNS),
                                ts_ceil_div(rect.height, TS_SPARSE_ROWS)},
                       .block = {TS_SPARSE_COLUMNS * stage->channels}};
    return ts_gpu_launch(worker, launch, &arguments);
}

static double picoseconds(const TsStage *stage)
{
    return 3 + 0.06 * stage->sparse.weight_count + 0.2 * stage->sparse.run_count;
}

const TsGpuMethod ts_gpu_sparse = {run, picoseconds};
