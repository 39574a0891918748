#include "cpu_fallback/byte_values.h"
#include "cpu_fallback/curves.h"
#include "cpu_fallback/rows.h"

enum { LUMA_CHUNK = 256 };

TS_SPECIALISED TsFloats load_samples(const uint8_t *samples, TsSample sample, ptrdiff_t index)
{
    if (sample == TS_U8)
        return ts_to_floats(ts_load_u8(samples + index)) * (1.0f / UINT8_MAX);
    if (sample == TS_U16)
        return ts_to_floats(ts_load_u16(samples + 2 * index)) * (1.0f / UINT16_MAX);
    return ts_load(samples + 4 * index);
}

TS_SPECIALISED TsFloats premultiplied(TsFloats pixels, int channels)
{
    TsFloats alpha = ts_spread_alpha(pixels, channels);
    return ts_select(ts_alpha_lanes(channels), pixels, ts_keep(alpha != 0, pixels * alpha));
}

TS_SPECIALISED void widen(const uint8_t *samples, TsSample sample, int channels, bool premultiply,
                          int count, float *out)
{
    if (!premultiply)
        for (int i = 0; i < count; i += TS_LANES)
            ts_store(out + i, load_samples(samples, sample, i));
    else if (channels == 2)
        for (int i = 0; i < count; i += TS_LANES)
            ts_store(out + i, premultiplied(load_samples(samples, sample, i), 2));
    else
        for (int i = 0; i < count; i += TS_LANES)
            ts_store(out + i, premultiplied(load_samples(samples, sample, i), 4));
}

static void widen_samples(const void *samples, TsSample sample, int channels, bool premultiply,
                          int count, float *out)
{
    if (sample == TS_U8)
        widen(samples, TS_U8, channels, premultiply, count, out);
    else if (sample == TS_U16)
        widen(samples, TS_U16, channels, premultiply, count, out);
    else
        widen(samples, TS_F32, channels, premultiply, count, out);
}

static void look_up_bytes(const uint8_t *codes, TsTransfer transfer, int channels, int count,
                          float *out)
{
    const float *colour = ts_byte_values(transfer);
    const float *odd = channels == 2 ? ts_byte_values(TS_TRANSFER_NONE) : colour;
    const float *last = ts_has_alpha(channels) ? ts_byte_values(TS_TRANSFER_NONE) : colour;
    for (int i = 0; i < count; i += 4) {
        out[i] = colour[codes[i]];
        out[i + 1] = odd[codes[i + 1]];
        out[i + 2] = colour[codes[i + 2]];
        out[i + 3] = last[codes[i + 3]];
    }
}

static void load_channels(TsLoad load, TsFormat format, const uint8_t *pixels, int count,
                          float *out)
{
    int channels = format.channels, samples = count * channels;
    bool premultiply = load.premultiply && ts_has_alpha(channels);
    if (load.transfer == TS_TRANSFER_NONE) {
        widen_samples(pixels, format.sample, channels, premultiply, samples, out);
        return;
    }
    if (format.sample == TS_U8) {
        look_up_bytes(pixels, load.transfer, channels, samples, out);
    } else {
        widen_samples(pixels, format.sample, channels, false, samples, out);
        for (int i = 0; i < samples; i += TS_LANES)
            ts_store(out + i, ts_transfer(ts_load(out + i), load.transfer, channels));
    }
    if (premultiply)
        widen_samples(out, TS_F32, channels, true, samples, out);
}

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

static void load_luma(TsLoad load, TsFormat format, const uint8_t *pixels, int count, float *out)
{
    _Alignas(TsFloats) float chunk[LUMA_CHUNK * 4];
    for (int done = 0; done < count; done += LUMA_CHUNK) {
        int length = ts_min(count - done, LUMA_CHUNK);
        load_channels(load, format, pixels + (ptrdiff_t)done * ts_pixel_bytes(format), length,
                      chunk);
        if (format.channels == 2)
            weigh_luma(chunk, 2, length, out + done);
        else if (format.channels == 3)
            weigh_luma(chunk, 3, length, out + done);
        else
            weigh_luma(chunk, 4, length, out + done);
    }
}

void ts_load_pixels(TsLoad load, TsFormat format, const uint8_t *pixels, int count, float *out)
{
    if (load.luma && format.channels > 1)
        load_luma(load, format, pixels, count, out);
    else
        load_channels(load, format, pixels, count, out);
}

void ts_load_row(const TsStage *stage, const TsView *view, int x, int y, int count, float *out)
{
    ts_load_pixels(stage->load, view->format, ts_view_at(view, x, y), count, out);
}

static bool holds_working_values(TsLoad load, TsFormat format)
{
    return format.sample == TS_F32 && load.transfer == TS_TRANSFER_NONE &&
           !(load.premultiply && ts_has_alpha(format.channels)) &&
           ts_working_channels(load, format) == format.channels;
}

bool ts_ring_begin(TsRing *ring, TsWorker *worker, const TsStage *stage, const TsView *view,
                   TsRect rect, int size)
{
    int floats = rect.width * ts_working_channels(stage->load, view->format);
    *ring =
        (TsRing){stage->load, ts_view_crop(view, rect), NULL, ts_row_pitch(floats), size, rect.y};
    if (holds_working_values(stage->load, view->format))
        return true;
    ring->rows = ts_take_rows(worker, floats, size);
    return ring->rows != NULL;
}

static float *ring_slot(const TsRing *ring, int y)
{
    return ring->rows + (y - ring->view.rect.y) % ring->size * ring->pitch;
}

const float *ts_ring_row(TsRing *ring, int y)
{
    const TsView *view = &ring->view;
    if (!ring->rows)
        return (const float *)ts_view_at(view, view->rect.x, y);
    for (; ring->next_y <= y; ring->next_y++)
        ts_load_pixels(ring->load, view->format, ts_view_at(view, view->rect.x, ring->next_y),
                       view->rect.width, ring_slot(ring, ring->next_y));
    return ring_slot(ring, y);
}

void ts_ring_rows(TsRing *ring, int y, int count, const float **rows)
{
    ts_ring_row(ring, y + count - 1);
    const float *row = ts_ring_row(ring, y);
    const float *end = ring->rows ? ring->rows + ring->size * ring->pitch : NULL;
    ptrdiff_t step =
        ring->rows ? (ptrdiff_t)ring->pitch : ring->view.stride / (ptrdiff_t)sizeof *row;
    for (int k = 0; k < count; k++) {
        rows[k] = row;
        row = row + step == end ? ring->rows : row + step;
    }
}
