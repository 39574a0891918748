#include "ui/range.h"

#include <math.h>

#include "gegl/formats.h"

/* Patches on a grid, since every tile that is touched comes through GIMP's pipe. */
enum { PATCH_SIDE = 16, MOST_PATCHES = 12, OUTLIER_IN = 1000 };

static void add_patch(GeglBuffer *buffer, GeglRectangle patch, GArray *values)
{
    const Babl *format = ts_format_as_stored(gegl_buffer_get_format(buffer), TS_F32);
    int channels = babl_format_get_n_components(format), colours = ts_colour_channels(channels);
    float samples[4 * PATCH_SIDE * PATCH_SIDE];
    gegl_buffer_get(buffer, &patch, 1, format, samples, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    for (int index = 0; index < patch.width * patch.height; index++) {
        const float *pixel = &samples[index * channels];
        bool is_hidden = ts_has_alpha(channels) && !(pixel[colours] > 0);
        for (int colour = 0; !is_hidden && colour < colours; colour++)
            if (isfinite(pixel[colour]))
                g_array_append_val(values, pixel[colour]);
    }
}

static int by_size(const void *one, const void *other)
{
    float a = *(const float *)one, b = *(const float *)other;
    return (a > b) - (a < b);
}

static TsRange range_without(const GArray *sorted, guint outliers)
{
    return (TsRange){g_array_index(sorted, float, outliers),
                     g_array_index(sorted, float, sorted->len - 1 - outliers)};
}

TsRange ts_range_measure(GeglBuffer *buffer, GeglRectangle region)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    int across = MAX(ts_ceil_div(region.width, MOST_PATCHES), PATCH_SIDE);
    int down = MAX(ts_ceil_div(region.height, MOST_PATCHES), PATCH_SIDE);
    for (int y = (down - PATCH_SIDE) / 2; y < region.height; y += down)
        for (int x = (across - PATCH_SIDE) / 2; x < region.width; x += across)
            add_patch(buffer,
                      (GeglRectangle){region.x + x, region.y + y, MIN(PATCH_SIDE, region.width - x),
                                      MIN(PATCH_SIDE, region.height - y)},
                      values);
    if (values->len == 0)
        return (TsRange){0, 1};
    g_array_sort(values, by_size);
    TsRange most = range_without(values, values->len / OUTLIER_IN), all = range_without(values, 0);
    return most.low < most.high ? most : all.low < all.high ? all : (TsRange){0, 1};
}

bool ts_range_is_unseen(TsRange range)
{
    return range.high <= 1.0f / 8 || range.low >= 1;
}

bool ts_ranges_are_alike(TsRange a, TsRange b)
{
    return fminf(a.high, b.high) - fmaxf(a.low, b.low) >=
           (fmaxf(a.high, b.high) - fminf(a.low, b.low)) / 2;
}
