/* Colour is kept in codes and only alpha is scaled to 1, so that sums of opaque pixels are exact.
 */
#include "cpu_fallback/stages/binomial/translucent.h"

#include "cpu_fallback/rows/group.h"
#include "cpu_fallback/rows/sums.h"

enum { MOST_TAPS = 2 * TS_MAX_BINOMIAL_RADIUS + 1 };

TS_SPECIALISED void premultiply(const TsView *input, int y, TsSample sample, float *out)
{
    int channels = input->format.channels;
    const uint8_t *codes = ts_view_at(input, input->rect.x, y);
    for (ptrdiff_t i = 0; i < (ptrdiff_t)input->rect.width * channels; i += TS_GROUP) {
        ts_group_prefetch(codes + i * ts_sample_bytes(sample) + input->stride, sample);
        TsGroup group = ts_group_load(codes + i * ts_sample_bytes(sample), sample, 1);
        for (int v = 0; v < TS_GROUP_VECTORS; v++) {
            TsFloats alpha = ts_spread_alpha(group.v[v], channels) * (1 / ts_white(sample));
            group.v[v] = ts_select(ts_alpha_lanes(channels), alpha, group.v[v] * alpha);
        }
        ts_group_store(out + i, TS_F32, 1, group);
    }
}

/* Under alpha 0 the colour is NaN, which is stored as 0. */
TS_SPECIALISED void divide(const float *values, TsSample sample, const TsView *output, int y)
{
    int channels = output->format.channels;
    ptrdiff_t count = (ptrdiff_t)output->rect.width * channels, bytes = ts_sample_bytes(sample);
    uint8_t *codes = ts_view_at(output, output->rect.x, y), last[sizeof(TsGroup)];
    for (ptrdiff_t i = 0; i < count; i += TS_GROUP) {
        TsGroup group = ts_group_load(values + i, TS_F32, 1);
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            group.v[v] = ts_select(ts_alpha_lanes(channels), group.v[v] * ts_white(sample),
                                   group.v[v] / ts_spread_alpha(group.v[v], channels));
        ts_group_prefetch(codes + i * bytes + output->stride, sample);
        ts_group_store(i + TS_GROUP <= count ? codes + i * bytes : last, sample, 1, group);
    }
    memcpy(codes + count / TS_GROUP * TS_GROUP * bytes, last, count % TS_GROUP * bytes);
}

TS_SPECIALISED void filter_rows(const TsTaps *taps, const TsTile *tile, TsSample sample,
                                float *memory)
{
    TsRect rect = tile->output.rect, wide = ts_rect_grow(rect, taps->radius, taps->radius);
    TsView input = ts_view_crop(&tile->input, wide);
    int channels = input.format.channels;
    int size = 2 * taps->radius + 1, count = rect.width * channels;
    size_t pitch = ts_row_pitch(wide.width * channels);
    float *columns = memory + size * pitch, *values = columns + pitch;
    const float *rows[MOST_TAPS], *shifted[MOST_TAPS];
    for (int row = 0; row < wide.height; row++) {
        premultiply(&input, wide.y + row, sample, memory + row % size * pitch);
        if (row + 1 < size)
            continue;
        for (ptrdiff_t k = 0; k < size; k++) {
            rows[k] = memory + (row + 1 + k) % size * pitch;
            shifted[k] = columns + k * channels;
        }
        ts_sum_taps(rows, taps, wide.width * channels, columns);
        ts_sum_taps(shifted, taps, count, values);
        divide(values, sample, &tile->output, rect.y + row + 1 - size);
    }
}

TsStatus ts_binomial_translucent(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    const TsTaps *taps = &stage->separable.x;
    int channels = tile->input.format.channels, width = tile->output.rect.width + 2 * taps->radius;
    float *memory = ts_take_rows(worker, width * channels, 2 * taps->radius + 3);
    if (!memory)
        return TS_NO_MEMORY;
    if (tile->input.format.sample == TS_U8)
        filter_rows(taps, tile, TS_U8, memory);
    else
        filter_rows(taps, tile, TS_U16, memory);
    return TS_OK;
}
