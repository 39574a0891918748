#include "ui/look.h"

#include <math.h>

#include "gegl/formats.h"

static void read_plain(GeglBuffer *buffer, GeglRectangle area, double scale, const Babl *format,
                       void *pixels)
{
    gegl_buffer_get(buffer, &area, scale, format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
}

static void stretch(TsRange range, int channels, float *pixels, size_t count)
{
    float gain = 1 / (range.high - range.low);
    for (float *pixel = pixels; pixel < pixels + count * channels; pixel += channels)
        for (int colour = 0; colour < ts_colour_channels(channels); colour++)
            pixel[colour] = fminf(fmaxf((pixel[colour] - range.low) * gain, 0), 1);
}

/* A matt grey surface, as bright as it faces the light. */
static void shade(const float light[3], int channels, float *pixels, size_t count)
{
    for (float *pixel = pixels; pixel < pixels + count * channels; pixel += channels) {
        float x = 2 * pixel[0] - 1, y = 2 * pixel[1] - 1, z = 2 * pixel[2] - 1;
        float facing = (x * light[0] + y * light[1] + z * light[2]) / sqrtf(x * x + y * y + z * z);
        pixel[0] = pixel[1] = pixel[2] = fmaxf(facing, 0);
    }
}

void ts_look_read(const TsLook *look, GeglRectangle area, double scale, const Babl *format,
                  void *pixels)
{
    if (look->kind == TS_LOOK_PLAIN) {
        read_plain(look->buffer, area, scale, format, pixels);
        return;
    }
    const Babl *stored = ts_format_as_stored(gegl_buffer_get_format(look->buffer), TS_F32);
    int channels = babl_format_get_n_components(stored);
    size_t count = (size_t)area.width * (size_t)area.height;
    g_autofree float *values = g_new(float, count *channels);
    read_plain(look->buffer, area, scale, stored, values);
    if (look->kind == TS_LOOK_LIT) {
        shade(look->light, channels, values, count);
        stored = babl_format(ts_has_alpha(channels) ? "R'G'B'A float" : "R'G'B' float");
    } else {
        stretch(look->range, channels, values, count);
    }
    babl_process(babl_fish(stored, format), values, pixels, (long)count);
}

void ts_look_read_mixed(const TsLook *under, const TsLook *over, GeglBuffer *selection,
                        GeglRectangle area, double scale, const Babl *format, void *pixels)
{
    const Babl *linear = babl_format_with_space("RaGaBaA float", format);
    size_t count = (size_t)area.width * (size_t)area.height;
    g_autofree float *mixed = g_new(float, 4 * count);
    g_autofree float *filtered = g_new(float, 4 * count);
    g_autofree float *coverage = g_new(float, count);
    ts_look_read(under, area, scale, linear, mixed);
    ts_look_read(over, area, scale, linear, filtered);
    read_plain(selection, area, scale, babl_format("Y float"), coverage);
    for (size_t sample = 0; sample < 4 * count; sample++) {
        float share = coverage[sample / 4];
        if (share > 0)
            mixed[sample] = (1 - share) * mixed[sample] + share * filtered[sample];
    }
    babl_process(babl_fish(linear, format), mixed, pixels, (long)count);
}
