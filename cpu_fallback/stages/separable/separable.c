#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/ring.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/rows/sums.h"
#include "cpu_fallback/stages/separable/bands.h"

enum { MOST_TAPS = 2 * TS_MAX_TAP_RADIUS + 1, RADII_FOR_BANDS = 8 };

static TsStatus run_by_rows(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsTaps *across = &stage->separable.x, *down = &stage->separable.y;
    TsRect rect = tile->output.rect, wide = ts_rect_grow(rect, across->radius, down->radius);
    int channels = stage->channels;
    float *columns = ts_take_rows(worker, wide.width * channels, 1);
    float *values = ts_take_rows(worker, rect.width * channels, 1);
    TsRing ring;
    if (!columns || !values ||
        !ts_ring_begin(&ring, worker, stage, &tile->input, wide, 2 * down->radius + 1))
        return TS_NO_MEMORY;

    const float *rows[MOST_TAPS], *shifted[MOST_TAPS];
    for (ptrdiff_t k = 0; k <= 2 * across->radius; k++)
        shifted[k] = columns + k * channels;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        ts_ring_rows(&ring, y - down->radius, 2 * down->radius + 1, rows);
        ts_sum_taps(rows, down, wide.width * channels, columns);
        ts_sum_taps(shifted, across, rect.width * channels, values);
        ts_store_row(stage, tile, rect.x, y, rect.width, values);
    }
    return TS_OK;
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsSeparable *taps = &stage->separable;
    if (taps->x.symmetric && taps->y.symmetric &&
        taps->x.radius + taps->y.radius >= RADII_FOR_BANDS)
        return ts_separable_in_bands(worker, stage, tile);
    return run_by_rows(worker, stage, tile);
}

static double cost(const TsStage *stage)
{
    return 0.7 + 0.04 * (stage->reach_x + stage->reach_y);
}

/* Narrow enough for the ring of a wide kernel to stay in the second-level cache. */
static TsSize tile_size(const TsStage *stage)
{
    return stage->reach_y * stage->channels > 24 ? (TsSize){512, 256} : (TsSize){1024, 256};
}

TS_CPU_METHOD(separable) = {run, cost, tile_size};
