/* The back end of one instruction set. */
#include <stdlib.h>

#include "cpu_fallback/stages.h"

enum { MOST_WORKERS = 256 };

static const TsSize usual_tile = {1024, 256};

static const TsCpuStage *const stages[TS_STAGE_KINDS] = {
    [TS_STAGE_BINOMIAL] = &TS_PER_SET(ts_cpu_binomial),
    [TS_STAGE_BOX] = &TS_PER_SET(ts_cpu_box),
    [TS_STAGE_BIN] = &TS_PER_SET(ts_cpu_bin),
    [TS_STAGE_GUIDED] = &TS_PER_SET(ts_cpu_guided),
    [TS_STAGE_BILATERAL] = &TS_PER_SET(ts_cpu_bilateral),
    [TS_STAGE_SEPARABLE] = &TS_PER_SET(ts_cpu_separable),
    [TS_STAGE_DENSE] = &TS_PER_SET(ts_cpu_dense),
    [TS_STAGE_GRADIENT] = &TS_PER_SET(ts_cpu_gradient),
    [TS_STAGE_RESAMPLE] = &TS_PER_SET(ts_cpu_resample),
    [TS_STAGE_MEDIAN] = &TS_PER_SET(ts_cpu_median),
    [TS_STAGE_CANNY] = &TS_PER_SET(ts_cpu_canny),
};

/* The largest that any stage asks for. */
static TsSize tile_size(const TsPass *pass, TsFormat input)
{
    (void)input;
    TsSize size = {0};
    for (const TsStage *stage = pass->stages; stage < pass->stages + pass->stage_count; stage++) {
        if (!stages[stage->kind]->tile_size)
            continue;
        TsSize wish = stages[stage->kind]->tile_size(stage);
        size = (TsSize){ts_max(size.width, wish.width), ts_max(size.height, wish.height)};
    }
    return size.width ? size : usual_tile;
}

static double estimate(const TsPass *pass, TsFormat input, TsRect output)
{
    const double curve_cost = 0.35, slowdown = TS_LANES < 8 ? 2.5 : 1;
    double nanoseconds = 0;
    for (int index = pass->stage_count - 1; index >= 0; index--) {
        const TsStage *stage = &pass->stages[index];
        double samples = (double)ts_rect_area(output) * stage->output_format.channels;
        nanoseconds += samples * stages[stage->kind]->cost(stage);
        if (stage->finish.transfer != TS_TRANSFER_NONE)
            nanoseconds += samples * curve_cost;
        output = ts_stage_input_rect(stage, output);
    }
    if (pass->stages->load.transfer != TS_TRANSFER_NONE)
        nanoseconds += (double)ts_rect_area(output) * input.channels * curve_cost;
    return nanoseconds * slowdown * 1e-9;
}

static TsStatus run_stage(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsCpuStage *entry = stages[stage->kind];
#ifdef __x86_64__
    unsigned callers_mode = _mm_getcsr();
    if (!entry->keeps_denormals)
        _mm_setcsr(callers_mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    TsStatus status = entry->run(worker, stage, tile);
    _mm_setcsr(callers_mode);
    _mm_sfence(); /* after any ts_stream */
    return status;
#else
    return entry->run(worker, stage, tile);
#endif
}

static TsStatus run(TsWorker *worker, const TsPass *pass, const TsTile *tile)
{
    return ts_pass_run(worker, pass, tile, &ts_heap, run_stage);
}

static TsStatus join(TsWorker *worker)
{
    worker->arena = calloc(1, sizeof(TsArena));
    if (!worker->arena)
        return TS_NO_MEMORY;
    worker->arena->limit = SIZE_MAX;
    return TS_OK;
}

static void leave(TsWorker *worker)
{
    ts_arena_rewind(worker->arena, 0);
    ts_arena_trim(worker->arena, NULL);
    free(worker->arena);
    worker->arena = NULL;
}

const TsBackend TS_PER_SET(ts_cpu_backend) = {
    .name = "cpu",
    .device = TS_SET_NAME,
    .staging = &ts_heap,
    .most_workers = MOST_WORKERS,
    .tile_size = tile_size,
    .estimate = estimate,
    .join = join,
    .run = run,
    .leave = leave,
};
