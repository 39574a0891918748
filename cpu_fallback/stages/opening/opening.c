/* A tile streams through row by row: the least down the columns and along the row, and then, with
 * the keys inverted, along the row and down the columns. */
#include "cpu_fallback/method.h"
#include "cpu_fallback/rows/lanes.h"
#include "cpu_fallback/rows/load.h"
#include "cpu_fallback/rows/store.h"
#include "cpu_fallback/stages/opening/least.h"

enum { DECODED_PIXELS = 512 };

/* The greatest key stands in wherever the source's sample does not count. */
TS_SPECIALISED Lanes where_counted(Lanes keys, Lanes source, TsFormat format)
{
    Lanes uncounted = ts_has_alpha(format.channels) ? lanes_clear(source, format) : (Lanes){0};
    if (format.sample != TS_F32)
        return keys | uncounted;
    uncounted |= lanes_are_nan(source, TS_F32);
    return (keys & ~uncounted) | (INT32_MAX & uncounted);
}

static inline int32_t first_inversion(const TsStage *stage)
{
    return stage->opening.closes ? -1 : 0;
}

static void make_keys(const TsStage *stage, const uint8_t *source, ptrdiff_t bytes, uint8_t *keys)
{
    TsFormat format = stage->input_format;
    int32_t inversion = first_inversion(stage);
    for (ptrdiff_t i = 0; i < bytes; i += TS_VECTOR_BYTES) {
        Lanes samples = (Lanes)ts_load(source + i);
        Lanes own = lanes_reorder(samples, format.sample) ^ inversion;
        ts_store(keys + i, (TsFloats)where_counted(own, samples, format));
    }
}

static void invert_keys(TsFormat format, const uint8_t *keys, const uint8_t *source,
                        ptrdiff_t bytes, uint8_t *inverted)
{
    for (ptrdiff_t i = 0; i < bytes; i += TS_VECTOR_BYTES)
        ts_store(inverted + i, (TsFloats)where_counted(~(Lanes)ts_load(keys + i),
                                                       (Lanes)ts_load(source + i), format));
}

static void keys_to_samples(const TsStage *stage, uint8_t *row, ptrdiff_t bytes)
{
    TsSample sample = stage->input_format.sample;
    int32_t inversion = ~first_inversion(stage);
    for (ptrdiff_t i = 0; i < bytes; i += TS_VECTOR_BYTES) {
        Lanes samples = lanes_reorder((Lanes)ts_load(row + i) ^ inversion, sample);
        ts_store(row + i, (TsFloats)(sample == TS_F32 ? samples & ~lanes_are_nan(samples, TS_F32)
                                                      : samples));
    }
}

static void store_keys(const TsStage *stage, const TsTile *tile, int y, uint8_t *keys)
{
    TsRect rect = tile->output.rect;
    TsView row = {keys, 0, {rect.x, y, rect.width, 1}, stage->input_format};
    keys_to_samples(stage, keys, (ptrdiff_t)ts_view_row_bytes(&row));
    _Alignas(TsFloats) float values[4 * DECODED_PIXELS];
    for (int x = rect.x; x < rect.x + rect.width; x += DECODED_PIXELS) {
        int count = ts_min(rect.x + rect.width - x, DECODED_PIXELS);
        ts_load_row(stage->load, &row, x, y, count, values);
        ts_store_row(stage, tile, x, y, count, values);
    }
}

static TsStatus run(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsFormat format = stage->input_format;
    int radius = stage->opening.radius, side = 2 * radius + 1;
    TsRect rect = tile->output.rect, wide = ts_stage_input_rect(stage, rect);
    int between = rect.width + 2 * radius;
    TsColumns first, second;
    uint8_t *row = (uint8_t *)ts_take_rows(worker, wide.width * format.channels, 1);
    if (!row || !ts_columns_begin(&first, worker, format, wide.width, side) ||
        !ts_columns_begin(&second, worker, format, rect.width, side))
        return TS_NO_MEMORY;

    for (int y = wide.y; y < wide.y + wide.height; y++) {
        make_keys(stage, ts_view_at(&tile->input, wide.x, y), first.bytes,
                  ts_columns_next_row(&first));
        if (!ts_columns_slide(&first, row))
            continue;
        ts_least_across(row, format, between, side, row);
        invert_keys(format, row, ts_view_at(&tile->input, rect.x - radius, y - radius),
                    (ptrdiff_t)between * ts_pixel_bytes(format), row);
        ts_least_across(row, format, rect.width, side, ts_columns_next_row(&second));
        if (ts_columns_slide(&second, row))
            store_keys(stage, tile, y - 2 * radius, row);
    }
    return TS_OK;
}

static double cost(const TsStage *stage)
{
    return 0.5 + 0.6 * ts_sample_bytes(stage->input_format.sample);
}

/* The halo costs little beside the store, until it is as large as the tile. */
static TsSize tile_size(const TsStage *stage)
{
    int side = ts_min(ts_max(6 * stage->reach_x, 1024), 3072);
    return (TsSize){side, side};
}

TS_CPU_METHOD(opening) = {run, cost, tile_size};
