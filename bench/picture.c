#include "bench/picture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, MOST_CHANNELS = 4, PHOTOGRAPH_SIDE = 2048 };

const PictureKind picture_grey8 = {"grey8", {TS_U8, 1, TS_CURVE_SRGB}};
const PictureKind picture_rgb8 = {"RGB8", {TS_U8, 3, TS_CURVE_SRGB}};
const PictureKind picture_rgba8 = {"RGBA8", {TS_U8, 4, TS_CURVE_SRGB}};
const PictureKind picture_translucent8 = {"RGBA8 translucent", {TS_U8, 4, TS_CURVE_SRGB}, true};
const PictureKind picture_rgb16 = {"RGB16", {TS_U16, 3, TS_CURVE_SRGB}};
const PictureKind picture_rgba16 = {"RGBA16", {TS_U16, 4, TS_CURVE_SRGB}};
const PictureKind picture_grey_float = {"grey float", {TS_F32, 1, TS_CURVE_LINEAR}};
const PictureKind picture_rgb_float = {"RGB float", {TS_F32, 3, TS_CURVE_LINEAR}};
const PictureKind picture_rgba_float = {"RGBA float", {TS_F32, 4, TS_CURVE_LINEAR}};
const PictureKind picture_rgba16_gaps = {
    "RGBA16 with holes", {TS_U16, 4, TS_CURVE_SRGB}, .has_gaps = true};
const PictureKind picture_grey_nans = {
    "grey float with NaNs", {TS_F32, 1, TS_CURVE_LINEAR}, .has_gaps = true};
const PictureKind picture_grey32 = {"grey32", {TS_U32, 1, TS_CURVE_LINEAR}};
const PictureKind picture_grey_double = {"grey double", {TS_F64, 1, TS_CURVE_LINEAR}};

TsView picture_allocate(int width, int height, TsFormat format)
{
    TsView view = {.rect = {0, 0, width, height}, .format = format};
    view.stride = (ptrdiff_t)ts_view_row_bytes(&view);
    size_t bytes = ts_round_up(ts_view_row_bytes(&view) * (size_t)height, ALIGNMENT);
    /* Windows has no aligned_alloc, and the engine's memory has larger pages than a host's. */
    uint8_t *block = malloc(bytes + ALIGNMENT);
    if (!block) {
        fprintf(stderr, "no memory for a picture of %d by %d\n", width, height);
        exit(EXIT_FAILURE);
    }
    view.data = block + ALIGNMENT - (uintptr_t)block % ALIGNMENT;
    view.data[-1] = (uint8_t)(view.data - block);
    memset(view.data, 0, bytes);
    return view;
}

void picture_free(TsView picture)
{
    if (picture.data)
        free(picture.data - picture.data[-1]);
}

/* From 0 to 1. */
static inline float hashed(uint32_t key)
{
    key = (key ^ key >> 16) * 0x9e3779b1U;
    key = (key ^ key >> 15) * 0x85ebca77U;
    return (float)(int32_t)((key ^ key >> 13) >> 8) * 0x1p-24f;
}

static uint8_t photograph[PHOTOGRAPH_SIDE][PHOTOGRAPH_SIDE][3];

static void read_photograph(void)
{
    const char *path = getenv("BENCH_PHOTOGRAPH");
    FILE *file = path ? fopen(path, "rb") : NULL;
    /* The pixels are the end of a PPM. */
    if (!file || fseek(file, -(long)sizeof photograph, SEEK_END) != 0 ||
        fread(photograph, sizeof photograph, 1, file) != 1) {
        fputs("BENCH_PHOTOGRAPH must name a file that bench/photograph.py wrote\n", stderr);
        exit(EXIT_FAILURE);
    }
    fclose(file);
}

static inline uint32_t mirrored(uint32_t position)
{
    position %= 2 * PHOTOGRAPH_SIDE;
    return position < PHOTOGRAPH_SIDE ? position : 2 * PHOTOGRAPH_SIDE - 1 - position;
}

/* The photograph over and over, with noise that never repeats. Its red serves as alpha. */
static inline float scene(uint32_t x, uint32_t y, uint32_t channel)
{
    float noise = hashed((y * 65599 + x) * MOST_CHANNELS + channel);
    return 0.95f / UINT8_MAX * (float)photograph[mirrored(y)][mirrored(x)][channel % 3] +
           0.05f * noise;
}

static void paint_channel(const TsView *view, int y, int channel, const PictureKind *kind)
{
    uint8_t *row = ts_view_at(view, 0, y);
    TsFormat format = view->format;
    bool opaque = channel == ts_colour_channels(format.channels) && !kind->translucent;
    bool has_gaps = kind->has_gaps && channel == format.channels - 1;
    for (int x = 0, index = channel; x < view->rect.width; x++, index += format.channels) {
        float value = opaque ? 1 : scene(x, y, channel);
        if (has_gaps && hashed(~(uint32_t)(y * 65599 + x)) < 0.01f)
            value = ts_has_alpha(format.channels) ? 0 : NAN;
        if (format.sample == TS_U8)
            row[index] = (uint8_t)(value * UINT8_MAX);
        else if (format.sample == TS_U16)
            ((uint16_t *)row)[index] = (uint16_t)(value * UINT16_MAX);
        else if (format.sample == TS_U32)
            ((uint32_t *)row)[index] = (uint32_t)((double)value * UINT32_MAX);
        else if (format.sample == TS_F64)
            ((double *)row)[index] = value;
        else
            ((float *)row)[index] = value;
    }
}

TsView picture_new(int width, int height, const PictureKind *kind)
{
    TsView view = picture_allocate(width, height, kind->format);
    int channels = kind->format.channels;
    read_photograph();
    for (int y = 0; y < height; y++)
        for (int channel = 0; channel < channels; channel++)
            paint_channel(&view, y, channel, kind);
    return view;
}

TsView picture_map_new(int width, int height)
{
    TsView view = picture_allocate(width, height, (TsFormat){TS_F32, 2});
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float *pixel = (float *)ts_view_at(&view, x, y), down = (float)y / (float)height;
            float across = (float)x / (float)width - 0.5f;
            float outward = 30 * across * across + 8 * (down - 0.6f) * (down - 0.6f);
            pixel[0] = outward < 1 ? 1 : down;
            pixel[1] = across < 0 && outward >= 1 && outward < 1.1f ? 0 : 1;
        }
    return view;
}

static double sample_at(const TsView *view, int x, int y, int channel)
{
    const uint8_t *pixel = ts_view_at(view, x, y);
    if (view->format.sample == TS_U8)
        return pixel[channel] / (double)UINT8_MAX;
    if (view->format.sample == TS_U16)
        return ((const uint16_t *)pixel)[channel] / (double)UINT16_MAX;
    return ((const float *)pixel)[channel];
}

double picture_difference(const TsView *a, const TsView *b, int margin)
{
    TsRect inner = ts_rect_grow(a->rect, -ts_min(margin, (a->rect.width - 1) / 2),
                                -ts_min(margin, (a->rect.height - 1) / 2));
    int colours = ts_colour_channels(a->format.channels);
    double total = 0;
    for (int y = inner.y; y < inner.y + inner.height; y++)
        for (int x = inner.x; x < inner.x + inner.width; x++)
            for (int channel = 0; channel < colours; channel++)
                total += fabs(sample_at(a, x, y, channel) - sample_at(b, x, y, channel));
    return total / ((double)ts_rect_area(inner) * colours);
}
