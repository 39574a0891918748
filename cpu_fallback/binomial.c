#include "cpu_fallback/binomial.h"

#include <float.h>

/* After so many rows the integers get another try. */
enum { TRANSLUCENT_BAND = 64 };

static TsStatus run_on_codes(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    int sum_bits = 8 * ts_sample_bytes(tile->input.format.sample) + 4 * stage->reach_x;
    TsStageFunction *weigh = sum_bits <= FLT_MANT_DIG ? ts_binomial_translucent : ts_binomial_wide;
    TsStatus status = TS_OK;
    TsRect rest = tile->output.rect;
    for (bool opaque = true; rest.height > 0 && status == TS_OK; opaque = !opaque) {
        int mark = worker->arena->taken, rows = ts_min(rest.height, TRANSLUCENT_BAND);
        TsTile part = {.input = tile->input, .output = ts_view_crop(&tile->output, rest)};
        if (opaque) {
            status = ts_binomial_opaque(worker, stage->reach_x, &part, &rows);
        } else {
            part.output.rect.height = rows;
            status = weigh(worker, stage, &part);
        }
        ts_arena_rewind(worker->arena, mark);
        rest.y += rows;
        rest.height -= rows;
    }
    return status;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsSample sample = tile->input.format.sample;
    if (sample == TS_F32 || stage->load.transfer != TS_TRANSFER_NONE)
        return TS_PER_SET(ts_cpu_separable).run(worker, stage, tile);
    if (sample == TS_U32 || sample == TS_F64)
        return ts_binomial_wide(worker, stage, tile);
    return run_on_codes(worker, stage, tile);
}

static double cost(const TsStage *stage)
{
    bool integers = stage->output_format.sample <= TS_U16 && !stage->load.transfer;
    return integers ? 0.15 : 0.6;
}

static TsSize tile_size(const TsStage *stage)
{
    (void)stage;
    return (TsSize){2048, 128};
}

const TsCpuStage TS_PER_SET(ts_cpu_binomial) = {run, cost, tile_size};
