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

/* Half way to green. */
static uint32_t tinted(uint32_t pixel)
{
    return (pixel >> 1 & 0x7f7f7f7f) + 0x80108020;
}

static void tint_piece(const TsPipelineStep *step, TsPiece piece, TsPicture *picture)
{
    TsCompanion shrunk = {step->map.pixels,
                          ts_rectangle_scaled(step->map.place, picture->viewport.scale)};
    double focus = ts_get_real(&step->settings, "focus");
    double radius = ts_get_real(&step->settings, "radius");
    GeglRectangle area = piece.area;
    MapPixel *depths = g_new(MapPixel, area.width);
    for (int y = 0; y < area.height; y++) {
        uint32_t *row = ts_surface_row(picture->surface, piece.y + y) + piece.x;
        read_row(&shrunk, area.x, area.y + y, area.width, depths);
        for (int x = 0; x < area.width; x++)
            if (radius * fabs(depth_of(depths[x]) - focus) < 1)
                row[x] = tinted(row[x]);
    }
    g_free(depths);
}

void ts_focus_tint(const TsPipelineStep *step, TsPicture *picture)
{
    TsPieces pieces = ts_viewport_pieces(picture->viewport);
    for (int index = 0; index < pieces.count; index++)
        tint_piece(step, pieces.at[index], picture);
    cairo_surface_mark_dirty(picture->surface);
}
