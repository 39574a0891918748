/* Colour is kept in codes and only alpha is scaled to 1, so that sums of opaque pixels are exact.
 */
#include "cpu_fallback/binomial.h"
#include "cpu_fallback/sums.h"

enum { MOST_TAPS = 2 * TS_MAX_BINOMIAL_RADIUS + 1 };

static inline float top_code(TsSample sample)
{
    return sample == TS_U8 ? UINT8_MAX : UINT16_MAX;
}

TS_SPECIALISED void premultiply(const uint8_t *codes, TsSample sample, int channels, int count,
                                float *out)
{
    for (ptrdiff_t i = 0; i < count; i += TS_LANES) {
        TsFloats pixels =
            ts_to_floats(sample == TS_U8 ? ts_load_u8(codes + i) : ts_load_u16(codes + 2 * i));
        TsFloats alpha = ts_spread_alpha(pixels, channels) * (1 / top_code(sample));
        ts_store(out + i, ts_select(ts_alpha_lanes(channels), alpha, pixels * alpha));
    }
}

/* Under alpha 0 this gives NaN, which is stored as 0. */
TS_SPECIALISED void divide(float *values, TsSample sample, int channels, int count)
{
    for (int i = 0; i < count; i += TS_LANES) {
        TsFloats pixels = ts_load(values + i);
        ts_store(values + i, ts_select(ts_alpha_lanes(channels), pixels * top_code(sample),
                                       pixels / ts_spread_alpha(pixels, channels)));
    }
}

TS_SPECIALISED void filter_rows(const TsTaps *taps, const TsTile *tile, int channels, float *memory)
{
    TsRect rect = tile->output.rect, wide = ts_rect_grow(rect, taps->radius, taps->radius);
    TsSample sample = tile->input.format.sample;
    int size = 2 * taps->radius + 1, count = rect.width * channels;
    size_t pitch = ts_row_pitch(wide.width * channels);
    float *columns = memory + size * pitch, *values = columns + pitch;
    const float *rows[MOST_TAPS], *shifted[MOST_TAPS];
    for (int row = 0; row < wide.height; row++) {
        premultiply(ts_view_at(&tile->input, wide.x, wide.y + row), sample, channels,
                    wide.width * channels, memory + row % size * pitch);
        if (row + 1 < size)
            continue;
        for (ptrdiff_t k = 0; k < size; k++) {
            rows[k] = memory + (row + 1 + k) % size * pitch;
            shifted[k] = columns + k * channels;
        }
        ts_sum_taps(rows, taps, wide.width * channels, columns);
        ts_sum_taps(shifted, taps, count, values);
        divide(values, sample, channels, count);
        ts_store_codes(values, 1, sample, count,
                       ts_view_at(&tile->output, rect.x, rect.y + row + 1 - size));
    }
}

TsStatus ts_binomial_translucent(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsTaps *taps = &stage->separable.x;
    int channels = tile->input.format.channels, width = tile->output.rect.width + 2 * taps->radius;
    float *memory = ts_take_rows(worker, width * channels, 2 * taps->radius + 3);
    if (!memory)
        return TS_NO_MEMORY;
    if (channels == 2)
        filter_rows(taps, tile, 2, memory);
    else
        filter_rows(taps, tile, 4, memory);
    return TS_OK;
}
