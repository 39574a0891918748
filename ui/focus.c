#include "ui/focus.h"

#include <math.h>

typedef float MapPixel[2];

static void read_row(const TsCompanion *map, int x, int y, int count, MapPixel *pixels)
{
    TsView row = {(uint8_t *)pixels, 0, {0, 0, count, 1}, {TS_F32, 2}};
    ts_map_read(map, x, y, &row);
}

static double depth_of(const MapPixel pixel)
{
    return pixel[1] > 0 && isfinite(pixel[0]) ? CLAMP(pixel[0], 0, 1) : NAN;
}

double ts_focus_depth_at(const TsCompanion *map, int x, int y)
{
    MapPixel pixel;
    read_row(map, x, y, 1, &pixel);
    return depth_of(pixel);
}

/* Half way to green, in cairo's premultiplied ARGB. */
static uint32_t tinted(uint32_t pixel)
{
    return (pixel >> 1 & 0x7f7f7f7f) + 0x80108020;
}

void ts_focus_tint(const TsCompanion *map, const TsSettings *settings, GeglRectangle area,
                   double scale, cairo_surface_t *surface)
{
    GeglRectangle place = map->place;
    TsCompanion shrunk = {map->pixels,
                          {(int)lround(place.x * scale), (int)lround(place.y * scale),
                           (int)ceil(place.width * scale), (int)ceil(place.height * scale)}};
    double focus = ts_get_real(settings, "focus"), radius = ts_get_real(settings, "radius");
    MapPixel *depths = g_new(MapPixel, area.width);
    for (int y = 0; y < area.height; y++) {
        uint32_t *row = (uint32_t *)(cairo_image_surface_get_data(surface) +
                                     (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
        read_row(&shrunk, area.x, area.y + y, area.width, depths);
        for (int x = 0; x < area.width; x++)
            if (radius * fabs(depth_of(depths[x]) - focus) < 1)
                row[x] = tinted(row[x]);
    }
    g_free(depths);
    cairo_surface_mark_dirty(surface);
}
