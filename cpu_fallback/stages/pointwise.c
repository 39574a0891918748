#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/store.h"

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    TsRing ring;
    if (!ts_ring_begin(&ring, worker, stage, &tile->input, rect, 1))
        return TS_NO_MEMORY;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        ts_store_row(stage, tile, rect.x, y, rect.width, ts_ring_row(&ring, y));
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    (void)stage;
    return 0.3;
}

TS_CPU_METHOD(pointwise) = {run, cost};
