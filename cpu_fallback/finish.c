/* A row is finished in chunks that stay in the first-level cache: the values become straight colour
 * and alpha, these get the layer's curve, and then its sample type. */
#include "cpu_fallback/curves.h"
#include "cpu_fallback/rows.h"

enum { CHUNK = 256 };

typedef struct {
    _Alignas(TsFloats) float values[CHUNK * 4];
} Chunk;

TS_SPECIALISED TsFloats straight(TsFloats pixels, int channels)
{
    if (!ts_has_alpha(channels))
        return pixels;
    TsFloats alpha = ts_spread_alpha(pixels, channels);
    return ts_keep(alpha != 0, pixels / alpha);
}

/* The colour of one vector with the alpha of another. */
TS_SPECIALISED TsFloats with_alpha(TsFloats colour, TsFloats alpha, int channels)
{
    return ts_has_alpha(channels) ? ts_select(ts_alpha_lanes(channels), alpha, colour) : colour;
}

TS_SPECIALISED TsFloats smoothed(TsFloats values, int channels)
{
    TsFloats alpha = ts_select(ts_abs(values - 1) <= TS_OPAQUE_SLACK, ts_splat(1), values);
    return with_alpha(straight(values, channels), alpha, channels);
}

TS_SPECIALISED TsFloats sharpened(TsFinish finish, TsFloats values, TsFloats source, int channels)
{
    TsFloats detail = source - straight(values, channels);
    return ts_select(ts_abs(detail) < finish.threshold, source, source + finish.amount * detail);
}

TS_SPECIALISED TsFloats convolved(TsFinish finish, TsFloats values, TsFloats source, int channels)
{
    TsFloats missing = finish.weight_sum - ts_spread_alpha(values, channels);
    return values + missing * source + finish.offset;
}

/* `pixels` holds the source's straight values on entry, if the finish reads them. */
TS_SPECIALISED void combine(TsFinish finish, int channels, const float *values, int count,
                            float *pixels)
{
    for (int i = 0; i < count; i += TS_LANES) {
        TsFloats value = ts_load(values + i);
        if (finish.kind == TS_FINISH_SMOOTH) {
            ts_store(pixels + i, smoothed(value, channels));
            continue;
        }
        TsFloats source = ts_load(pixels + i);
        if (finish.kind == TS_FINISH_SHARPEN)
            value = sharpened(finish, value, source, channels);
        else if (finish.kind == TS_FINISH_CONVOLVE && ts_has_alpha(channels))
            value = convolved(finish, value, source, channels);
        else
            value += finish.offset;
        ts_store(pixels + i, with_alpha(value, source, channels));
    }
}

TS_SPECIALISED void copy_channels(const float *restrict from, int from_channels, int count,
                                  float *restrict to, int to_channels)
{
    for (ptrdiff_t i = 0; i < count; i++)
        for (int channel = 0; channel < to_channels; channel++)
            to[i * to_channels + channel] =
                from[i * from_channels + (channel == 3        ? from_channels - 1
                                          : from_channels < 3 ? 0
                                                              : channel)];
}

/* Grey becomes colour, and a fourth channel repeats the last one. */
static void add_channels(const float *from, int from_channels, int count, float *to, int channels)
{
    if (from_channels == 3)
        copy_channels(from, 3, count, to, 4);
    else if (from_channels == 2)
        copy_channels(from, 2, count, to, 4);
    else if (channels == 2)
        copy_channels(from, 1, count, to, 2);
    else if (channels == 3)
        copy_channels(from, 1, count, to, 3);
    else
        copy_channels(from, 1, count, to, 4);
}

static void load_source(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                        float *out)
{
    TsFormat format = tile->source.format;
    const uint8_t *pixels = ts_view_at(&tile->source, x, y);
    bool alpha_only = stage->finish.kind == TS_FINISH_COLOUR;
    TsLoad load = {.transfer = alpha_only ? TS_TRANSFER_NONE : stage->finish.transfer};
    if (format.channels == tile->output.format.channels) {
        ts_load_pixels(load, format, pixels, count, out);
        return;
    }
    Chunk grey;
    ts_load_pixels(load, format, pixels, count, grey.values);
    add_channels(grey.values, format.channels, count, out, tile->output.format.channels);
}

static void store_samples(const float *values, TsSample sample, int count, void *out)
{
    if (sample == TS_F32)
        memcpy(out, values, count * sizeof(float));
    else
        ts_store_codes(values, sample == TS_U8 ? UINT8_MAX : UINT16_MAX, sample, count, out);
}

static void undo_transfer(TsTransfer transfer, int channels, const float *values, int count,
                          float *out)
{
    TsTransfer inverse =
        transfer == TS_TRANSFER_TO_LINEAR ? TS_TRANSFER_TO_SRGB : TS_TRANSFER_TO_LINEAR;
    for (int i = 0; i < count; i += TS_LANES)
        ts_store(out + i, ts_transfer(ts_load(values + i), inverse, channels));
}

static int value_channels(const TsStage *stage, const TsTile *tile)
{
    if (stage->kind == TS_STAGE_GRADIENT && stage->gradient.component == TS_GRADIENT_NORMAL)
        return 3;
    return ts_working_channels(stage->load, tile->input.format);
}

static void finish_chunk(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                         const float *values)
{
    TsFinish finish = stage->finish;
    TsFormat format = tile->output.format;
    int channels = format.channels, samples = count * channels;
    Chunk spread, pixels;
    if (value_channels(stage, tile) != channels) {
        add_channels(values, value_channels(stage, tile), count, spread.values, channels);
        values = spread.values;
    }
    bool reads_source = ts_finish_reads_source(finish.kind, format);
    if (reads_source)
        load_source(stage, tile, x, y, count, pixels.values);
    if (reads_source || ts_has_alpha(channels) || finish.offset != 0) {
        if (channels == 2)
            combine(finish, 2, values, samples, pixels.values);
        else if (channels == 4)
            combine(finish, 4, values, samples, pixels.values);
        else
            combine(finish, 1, values, samples, pixels.values);
        values = pixels.values;
    }
    if (finish.transfer != TS_TRANSFER_NONE) {
        undo_transfer(finish.transfer, channels, values, samples, pixels.values);
        values = pixels.values;
    }
    store_samples(values, format.sample, samples, ts_view_at(&tile->output, x, y));
}

void ts_finish_row(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                   const float *values)
{
    if (stage->finish.kind == TS_FINISH_PLANE) {
        store_samples(values, tile->output.format.sample, count * tile->output.format.channels,
                      ts_view_at(&tile->output, x, y));
        return;
    }
    ptrdiff_t channels = value_channels(stage, tile);
    for (int done = 0; done < count; done += CHUNK)
        finish_chunk(stage, tile, x + done, y, ts_min(count - done, CHUNK),
                     values + done * channels);
}
