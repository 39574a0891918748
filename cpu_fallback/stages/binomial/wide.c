/* Colour is kept as stored and only alpha is scaled to 1, so that sums of opaque pixels are exact.
 */
#include "cpu_fallback/stages/binomial/wide.h"

static double top_value(TsSample sample)
{
    return sample == TS_F64 ? 1 : sample == TS_U32 ? UINT32_MAX : UINT16_MAX;
}

static void load_row(const void *samples, TsFormat format, int count, double *out)
{
    for (int i = 0; i < count; i++)
        out[i] = format.sample == TS_F64   ? ((const double *)samples)[i]
                 : format.sample == TS_U32 ? ((const uint32_t *)samples)[i]
                                           : ((const uint16_t *)samples)[i];
    if (!ts_has_alpha(format.channels))
        return;
    for (double *pixel = out; pixel < out + count; pixel += format.channels) {
        double alpha = pixel[format.channels - 1] /= top_value(format.sample);
        for (int channel = 0; channel < format.channels - 1; channel++)
            pixel[channel] = alpha != 0 ? pixel[channel] * alpha : 0;
    }
}

static void divide_by_alpha(double *values, TsFormat format, int count)
{
    for (double *pixel = values; pixel < values + count; pixel += format.channels) {
        double alpha = pixel[format.channels - 1];
        for (int channel = 0; channel < format.channels - 1; channel++)
            pixel[channel] = alpha != 0 ? pixel[channel] / alpha : 0;
        pixel[format.channels - 1] *= top_value(format.sample);
    }
}

/* A mean of codes needs no clipping. */
static void store_row(const double *values, TsSample sample, int count, void *out)
{
    if (sample == TS_F64)
        memcpy(out, values, count * sizeof *values);
    else if (sample == TS_U32)
        for (int i = 0; i < count; i++)
            ((uint32_t *)out)[i] = (uint32_t)floor(values[i] + 0.5);
    else
        for (int i = 0; i < count; i++)
            ((uint16_t *)out)[i] = (uint16_t)floor(values[i] + 0.5);
}

/* Pascal's weights are means of neighbours, taken 2 radius times over: along the row, in place, and
 * then with the rows of `history`. */
static void smooth_row(double *row, int count, int channels, int radius, double *history)
{
    for (int left = 2 * radius - 1; left >= 0; left--)
        for (int i = 0; i < count + left * channels; i++)
            row[i] = row[i] / 2 + row[i + channels] / 2;
    for (int k = 0; k < 2 * radius; k++, history += count) {
        for (int i = 0; i < count; i++) {
            double above = history[i];
            history[i] = row[i];
            row[i] = row[i] / 2 + above / 2;
        }
    }
}

TsStatus ts_binomial_wide(TsWorker *worker, const TsStage *stage, const TsTile *tile)
{
    TsFormat format = tile->input.format;
    TsRect rect = tile->output.rect, wide = ts_stage_input_rect(stage, rect);
    int radius = stage->reach_x, count = rect.width * format.channels;
    int wide_count = wide.width * format.channels;
    size_t bytes = sizeof(double) * wide_count * (2 * radius + 1);
    double *row = ts_arena_take(worker->arena, &ts_heap, bytes);
    if (!row)
        return TS_NO_MEMORY;
    memset(row, 0, bytes);

    for (int y = wide.y; y < wide.y + wide.height; y++) {
        load_row(ts_view_at(&tile->input, wide.x, y), format, wide_count, row);
        smooth_row(row, count, format.channels, radius, row + wide_count);
        if (y - radius < rect.y)
            continue;
        if (ts_has_alpha(format.channels))
            divide_by_alpha(row, format, count);
        store_row(row, format.sample, count, ts_view_at(&tile->output, rect.x, y - radius));
    }
    return TS_OK;
}
