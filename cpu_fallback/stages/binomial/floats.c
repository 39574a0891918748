/* Radius 1 on floats, which only memory holds back. Opaque rows go straight from the input to the
 * output; the others take the same sums, of premultiplied values. */
#include "cpu_fallback/stages/binomial/floats.h"

#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/opaque.h"
#include "cpu_fallback/rows/store.h"

/* Two vectors of `history` go with each of a row. What they hold at first is gone after two rows.
 */
static void filter_row(const TsTile *tile, const float *row, ptrdiff_t ahead, TsFloats *history,
                       TsOutputRow out)
{
    ptrdiff_t channels = tile->input.format.channels;
    for (ptrdiff_t done = 0; done < out.bytes;
         done += TS_VECTOR_BYTES, row += TS_LANES, history += 2) {
        __builtin_prefetch((const uint8_t *)row + ahead);
        TsFloats sums =
            (ts_load(row - channels) / 16 + ts_load(row + channels) / 16) + ts_load(row) / 8;
        TsFloats two_rows = sums + history[0];
        ts_output_write(out, done, two_rows + history[1]);
        history[0] = sums;
        history[1] = two_rows;
    }
}

static TsFloats *take_history(TsWorker *worker, const TsTile *tile)
{
    return (TsFloats *)ts_take_rows(worker, tile->output.rect.width * tile->input.format.channels,
                                    2);
}

/* The rows that only fill the history write to the first output row, before its own turn. */
static TsStatus filter_opaque(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                              int *rows_done)
{
    TsRect rect = tile->output.rect;
    TsFloats *history = take_history(worker, tile);
    if (!history)
        return TS_NO_MEMORY;
    int row = -2;
    for (; row < rect.height && ts_row_is_opaque(stage, tile, rect.y + row + 1); row++)
        filter_row(tile, (const float *)ts_view_at(&tile->input, rect.x, rect.y + row + 1),
                   tile->input.stride, history,
                   ts_output_row(worker, tile, rect.y + ts_max(row, 0)));
    *rows_done = ts_max(row, 0);
    return TS_OK;
}

static TsStatus filter_translucent(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsRect rect = tile->output.rect;
    int channels = tile->input.format.channels;
    TsFloats *history = take_history(worker, tile);
    float *values = ts_take_rows(worker, (rect.width + 2) * channels, 1);
    float *sums = ts_take_rows(worker, rect.width * channels, 1);
    if (!history || !values || !sums)
        return TS_NO_MEMORY;
    TsOutputRow out = {(uint8_t *)sums, (ptrdiff_t)ts_view_row_bytes(&tile->output)};
    for (int y = rect.y - 2; y < rect.y + rect.height; y++) {
        ts_load_row(stage->load, &tile->input, rect.x - 1, y + 1, rect.width + 2, values);
        filter_row(tile, values + channels, 0, history, out);
        if (y >= rect.y)
            ts_store_row(stage, tile, rect.x, y, rect.width, sums);
    }
    return TS_OK;
}

TsStatus ts_binomial_floats(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    return ts_run_by_opacity(worker, stage, tile, filter_opaque, filter_translucent);
}
