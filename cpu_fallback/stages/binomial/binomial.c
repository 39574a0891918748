/* The ways in which the binomial works on stored numbers are all exact where a pixel's
 * neighbourhood is opaque, so it never shows which of them a tile took. */
#include <float.h>

#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/opaque.h"
#include "cpu_fallback/stages/binomial/floats.h"
#include "cpu_fallback/stages/binomial/opaque.h"
#include "cpu_fallback/stages/binomial/translucent.h"
#include "cpu_fallback/stages/binomial/wide.h"

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsSample sample = tile->input.format.sample;
    if (stage->load.transfer != TS_TRANSFER_NONE || (sample == TS_F32 && stage->reach_x > 1))
        return TS_PER_SET(ts_cpu_separable).run(worker, stage, tile);
    if (sample == TS_F32)
        return ts_binomial_floats(worker, stage, tile);
    if (sample == TS_U32 || sample == TS_F64)
        return ts_binomial_wide(worker, stage, tile);
    bool sums_fit_floats = 8 * ts_sample_bytes(sample) + 4 * stage->reach_x <= FLT_MANT_DIG;
    return ts_run_by_opacity(worker, stage, tile, ts_binomial_opaque,
                             sums_fit_floats ? ts_binomial_translucent : ts_binomial_wide);
}

static double cost(const TsStage *stage)
{
    bool integers = stage->output_format.sample <= TS_U16 && !stage->load.transfer;
    return integers ? 0.25 : 1;
}

TS_CPU_METHOD(binomial) = {run, cost};
