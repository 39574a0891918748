/* The back end of one instruction set. */
#include <stdlib.h>

#include "cpu_fallback/method.h"

enum { MOST_WORKERS = 256 };

static const TsSize usual_tile = {1024, 256};

#define ROW(KIND, name) &TS_PER_SET(ts_cpu_##name),

static const TsCpuMethod *const methods[TS_STAGE_KINDS] = {TS_EACH_STAGE(ROW)};

/* The largest that any stage asks for. */
static TsSize tile_size(const TsPass *pass)
{
    TsSize size = {0};
    for (int index = 0; index < pass->stages.count; index++) {
        const TsStage *stage = &pass->stages.at[index]->stage;
        if (!methods[stage->kind]->tile_size)
            continue;
        TsSize wish = methods[stage->kind]->tile_size(stage);
        size = (TsSize){ts_max(size.width, wish.width), ts_max(size.height, wish.height)};
    }
    return size.width ? size : usual_tile;
}

static double nanoseconds_for(const TsStage *stage, TsRect output)
{
    const double curve_cost = 0.35;
    double each = methods[stage->kind]->cost(stage) + (stage->store.transfer ? curve_cost : 0);
    double loaded = (double)ts_rect_area(ts_stage_input_rect(stage, output));
    return (double)ts_rect_area(output) * stage->output_format.channels * each +
           (stage->load.transfer ? loaded * stage->input_format.channels * curve_cost : 0);
}

static TsCost cost(const TsPass *pass, TsRect tile)
{
    const double slowdown = TS_LANES < 8 ? 2.5 : 1;
    double nanoseconds = 0;
    TsViews views;
    ts_pass_lay_out(pass, tile, &views);
    for (int index = 0; index < pass->stages.count; index++) {
        const TsNode *node = pass->stages.at[index];
        nanoseconds += nanoseconds_for(&node->stage, views.of[node->id].rect);
    }
    return (TsCost){nanoseconds * slowdown * 1e-9};
}

static TsStatus run_stage(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsCpuMethod *method = methods[stage->kind];
#ifdef __x86_64__
    unsigned callers_mode = _mm_getcsr();
    if (!method->keeps_denormals)
        _mm_setcsr(callers_mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    TsStatus status = method->run(worker, stage, tile);
    _mm_setcsr(callers_mode);
    _mm_sfence(); /* after any ts_stream */
    return status;
#else
    return method->run(worker, stage, tile);
#endif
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
    .memory = &ts_heap,
    .most_workers = MOST_WORKERS,
    .tile_size = tile_size,
    .cost = cost,
    .join = join,
    .run = run_stage,
    .leave = leave,
};
