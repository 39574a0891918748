#include "cpu_fallback/rows/load.h"

#include "cpu_fallback/rows/group.h"

enum { LUMA_CHUNK = 256 };

typedef struct {
    const uint8_t *pixels;
    int count;
    ptrdiff_t ahead; /* from `pixels` to what is read next */
} Span;

TS_SPECIALISED TsGroup premultiplied(TsGroup group, TsSample sample, int channels)
{
    for (int v = 0; v < TS_GROUP_VECTORS; v++) {
        TsFloats alpha = ts_spread_alpha(group.v[v], channels), colour = group.v[v] * alpha;
        group.v[v] = ts_select(ts_alpha_lanes(channels), alpha,
                               sample == TS_F32 ? ts_keep(alpha != 0, colour) : colour);
    }
    return group;
}

TS_SPECIALISED void load_groups(TsLoad load, TsSample sample, int channels, Span span, float *out)
{
    ptrdiff_t count = (ptrdiff_t)span.count * channels;
    for (ptrdiff_t i = 0; i < count; i = ts_next_group(i, count)) {
        const uint8_t *samples = span.pixels + i * ts_sample_bytes(sample);
        ts_group_prefetch(samples + span.ahead, sample);
        TsGroup group = ts_group_load(samples, sample, 1 / ts_white(sample));
        group = ts_group_transfer(group, load.transfer, sample, channels);
        if (load.premultiply && ts_has_alpha(channels))
            group = premultiplied(group, sample, channels);
        ts_group_store(out + i, TS_F32, 1, group);
    }
}

static void load_long_span(TsLoad load, TsFormat format, Span span, float *out)
{
    if (format.sample == TS_U8)
        load_groups(load, TS_U8, format.channels, span, out);
    else if (format.sample == TS_U16)
        load_groups(load, TS_U16, format.channels, span, out);
    else
        load_groups(load, TS_F32, format.channels, span, out);
}

static void load_channels(TsLoad load, TsFormat format, Span span, float *out)
{
    if (span.count * format.channels >= TS_GROUP) {
        load_long_span(load, format, span, out);
        return;
    }
    float values[TS_GROUP + 2];
    uint8_t padded[sizeof values] = {0};
    memcpy(padded, span.pixels, (size_t)span.count * ts_pixel_bytes(format));
    load_long_span(load, format, (Span){padded, ts_ceil_div(TS_GROUP, format.channels)}, values);
    memcpy(out, values, sizeof *out * span.count * format.channels);
}

/* NOLINTBEGIN(clang-analyzer-core.*): it cannot see that the pixels were loaded as vectors. */
TS_SPECIALISED void weigh_luma(const float *restrict pixels, int channels, int count,
                               float *restrict out)
{
    for (ptrdiff_t i = 0; i < count; i++) {
        const float *pixel = pixels + i * channels;
        /* Spelt out, as vector code and its scalar tail must round alike: flat stays flat. */
#ifdef __FP_FAST_FMAF
        out[i] = channels < 3
                     ? pixel[0]
                     : fmaf(0.7152f, pixel[1], fmaf(0.2126f, pixel[0], 0.0722f * pixel[2]));
#else
        out[i] = channels < 3 ? pixel[0]
                              : 0.7152f * pixel[1] + (0.2126f * pixel[0] + 0.0722f * pixel[2]);
#endif
    }
}
/* NOLINTEND(clang-analyzer-core.*) */

static void load_luma(TsLoad load, TsFormat format, Span span, float *out)
{
    _Alignas(TsFloats) float chunk[LUMA_CHUNK * 4];
    for (int done = 0; done < span.count; done += LUMA_CHUNK) {
        Span part = {span.pixels + (ptrdiff_t)done * ts_pixel_bytes(format),
                     ts_min(span.count - done, LUMA_CHUNK), span.ahead};
        load_channels(load, format, part, chunk);
        if (format.channels == 2)
            weigh_luma(chunk, 2, part.count, out + done);
        else if (format.channels == 3)
            weigh_luma(chunk, 3, part.count, out + done);
        else
            weigh_luma(chunk, 4, part.count, out + done);
    }
}

void ts_load_row(TsLoad load, const TsView *view, int x, int y, int count, float *out)
{
    Span span = {ts_view_at(view, x, y), count, view->stride};
    if (load.luma && view->format.channels > 1)
        load_luma(load, view->format, span, out);
    else
        load_channels(load, view->format, span, out);
}
