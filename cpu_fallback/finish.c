#include "cpu_fallback/group.h"
#include "cpu_fallback/rows.h"

enum { CHUNK_PIXELS = 256, MOST_CHANNELS = 4 };

/* `count` samples of each, all with the output's channels. */
typedef struct {
    const float *values;
    const uint8_t *source;
    uint8_t *out;
    ptrdiff_t count;
    ptrdiff_t ahead; /* from `out` to what is written next */
} Span;

static inline TsFloats straight(TsFloats pixels, int channels)
{
    TsFloats alpha = ts_spread_alpha(pixels, channels);
    return ts_keep(alpha != 0, pixels / alpha);
}

TS_SPECIALISED TsGroup smoothed(TsGroup values, TsSample sample, int channels)
{
    for (int v = 0; v < TS_GROUP_VECTORS; v++) {
        TsFloats alpha = values.v[v];
        if (sample == TS_F32)
            alpha = ts_select(ts_abs(alpha - 1) <= TS_OPAQUE_SLACK, ts_splat(1), alpha);
        values.v[v] = ts_select(ts_alpha_lanes(channels), alpha, straight(values.v[v], channels));
    }
    return values;
}

TS_SPECIALISED TsGroup sharpened(const TsFinish *finish, TsGroup values, TsGroup source,
                                 int channels)
{
    if (ts_has_alpha(channels))
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            values.v[v] = straight(values.v[v], channels);
    for (int v = 0; v < TS_GROUP_VECTORS; v++) {
        TsFloats detail = source.v[v] - values.v[v];
        values.v[v] = ts_select(ts_abs(detail) < finish->threshold, source.v[v],
                                source.v[v] + finish->amount * detail);
    }
    return values;
}

TS_SPECIALISED TsGroup mixed_with_source(const TsFinish *finish, TsGroup values, TsGroup source,
                                         TsSample sample, int channels)
{
    if (finish->kind != TS_FINISH_COLOUR)
        source = ts_group_transfer(source, finish->transfer, sample, channels);
    if (finish->kind == TS_FINISH_SHARPEN)
        values = sharpened(finish, values, source, channels);
    if (finish->kind == TS_FINISH_CONVOLVE)
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            values.v[v] +=
                (finish->weight_sum - ts_spread_alpha(values.v[v], channels)) * source.v[v];
    for (int v = 0; v < TS_GROUP_VECTORS; v++)
        values.v[v] += finish->offset;
    if (ts_has_alpha(channels))
        for (int v = 0; v < TS_GROUP_VECTORS; v++)
            values.v[v] = ts_select(ts_alpha_lanes(channels), source.v[v], values.v[v]);
    return values;
}

TS_SPECIALISED void finish_groups(TsFinish finish, TsSample sample, int channels, bool reads_source,
                                  Span span)
{
    static const TsTransfer inverses[] = {[TS_TRANSFER_TO_LINEAR] = TS_TRANSFER_TO_SRGB,
                                          [TS_TRANSFER_TO_SRGB] = TS_TRANSFER_TO_LINEAR};
    TsTransfer inverse = inverses[finish.transfer];
    bool divides = finish.kind == TS_FINISH_SMOOTH && ts_has_alpha(channels);
    float white = ts_white(sample);
    for (ptrdiff_t i = 0; i < span.count; i = ts_next_group(i, span.count)) {
        ptrdiff_t byte = i * ts_sample_bytes(sample);
        TsGroup group = ts_group_load(span.values + i, TS_F32, 1);
        if (reads_source)
            group = mixed_with_source(&finish, group,
                                      ts_group_load(span.source + byte, sample, 1 / white), sample,
                                      channels);
        else if (divides)
            group = smoothed(group, sample, channels);
        else
            for (int v = 0; v < TS_GROUP_VECTORS; v++)
                group.v[v] += finish.offset;
        ts_group_prefetch(span.out + byte + span.ahead, sample);
        ts_group_store(span.out + byte, sample, white,
                       ts_group_transfer(group, inverse, sample, channels));
    }
}

TS_SPECIALISED void finish_samples(const TsFinish *finish, TsSample sample, int channels, Span span)
{
    if (span.source)
        finish_groups(*finish, sample, channels, true, span);
    else
        finish_groups(*finish, sample, channels, false, span);
}

static void finish_long_span(const TsFinish *finish, TsFormat format, Span span)
{
    if (format.sample == TS_U8)
        finish_samples(finish, TS_U8, format.channels, span);
    else if (format.sample == TS_U16)
        finish_samples(finish, TS_U16, format.channels, span);
    else
        finish_samples(finish, TS_F32, format.channels, span);
}

static void finish_span(const TsFinish *finish, TsFormat format, Span span)
{
    if (span.count >= TS_GROUP) {
        finish_long_span(finish, format, span);
        return;
    }
    float values[TS_GROUP] = {0};
    uint8_t source[sizeof values] = {0}, out[sizeof values];
    size_t bytes = span.count * ts_sample_bytes(format.sample);
    memcpy(values, span.values, span.count * sizeof *values);
    if (span.source)
        memcpy(source, span.source, bytes);
    finish_long_span(finish, format, (Span){values, span.source ? source : NULL, out, TS_GROUP});
    memcpy(span.out, out, bytes);
}

TS_SPECIALISED void copy_channels(const float *restrict from, int from_channels, int count,
                                  float *restrict to, int to_channels)
{
    for (ptrdiff_t i = 0; i < count; i++)
        for (int channel = 0; channel < to_channels; channel++)
            to[i * to_channels + channel] = from[i * from_channels + channel % from_channels];
}

/* One value serves all three colours. What lands in alpha's place is not used. */
static void add_channels(const float *from, int from_channels, int count, float *to, int channels)
{
    if (from_channels == 3)
        copy_channels(from, 3, count, to, 4);
    else if (channels == 2)
        copy_channels(from, 1, count, to, 2);
    else if (channels == 3)
        copy_channels(from, 1, count, to, 3);
    else
        copy_channels(from, 1, count, to, 4);
}

/* For a colour result from a grey source, which gives only its alpha. */
static void repeat_pixels(const uint8_t *from, size_t pixel_bytes, int count, uint8_t *to)
{
    for (size_t i = 0; i < 2 * (size_t)count; i++)
        memcpy(to + i * pixel_bytes, from + i / 2 * pixel_bytes, pixel_bytes);
}

static Span span_at(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                    const float *values)
{
    TsFormat format = tile->output.format;
    bool reads_source = ts_finish_reads_source(stage->finish.kind, format);
    return (Span){values, reads_source ? ts_view_at(&tile->source, x, y) : NULL,
                  ts_view_at(&tile->output, x, y), (ptrdiff_t)count * format.channels,
                  tile->output.stride};
}

static void finish_widened(const TsStage *stage, const TsTile *tile, Span span, int value_channels)
{
    TsFormat format = tile->output.format;
    int count = (int)span.count / format.channels;
    _Alignas(TsFloats) float values[CHUNK_PIXELS * MOST_CHANNELS];
    uint8_t source[sizeof values];
    add_channels(span.values, value_channels, count, values, format.channels);
    span.values = values;
    if (span.source && tile->source.format.channels != format.channels) {
        repeat_pixels(span.source, ts_pixel_bytes(tile->source.format), count, source);
        span.source = source;
    }
    finish_span(&stage->finish, format, span);
}

void ts_finish_row(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                   const float *values)
{
    bool normals =
        stage->kind == TS_STAGE_GRADIENT && stage->gradient.component == TS_GRADIENT_NORMAL;
    int channels = normals ? 3 : ts_working_channels(stage->load, tile->input.format);
    if (channels == tile->output.format.channels || stage->finish.kind == TS_FINISH_PLANE) {
        finish_span(&stage->finish, tile->output.format, span_at(stage, tile, x, y, count, values));
        return;
    }
    for (int done = 0; done < count; done += CHUNK_PIXELS)
        finish_widened(stage, tile,
                       span_at(stage, tile, x + done, y, ts_min(count - done, CHUNK_PIXELS),
                               values + (ptrdiff_t)done * channels),
                       channels);
}
