#include "gegl/companion.h"

#include <math.h>

#include "gegl/formats.h"

enum { CHUNK = 512, BLOCK_SIDE = 64, BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE };

void ts_selection_read(const TsCompanion *selection, int x, int y, const TsView *view)
{
    GeglRectangle rect = {x - selection->place.x, y - selection->place.y, view->rect.width,
                          view->rect.height};
    const Babl *format =
        ts_format_as_stored(gegl_buffer_get_format(selection->pixels), view->format.sample);
    gegl_buffer_get(selection->pixels, &rect, 1, format, view->data, (int)view->stride,
                    GEGL_ABYSS_NONE);
}

typedef struct {
    float luma, alpha;
} Depth;

/* Between a pixel and the next. */
typedef struct {
    int pixel;
    float share;
} Position;

static Position position_in(int size, int at, int start, int length)
{
    double exact = CLAMP((at - start + 0.5) * size / length - 0.5, 0, size - 1);
    return (Position){(int)exact, (float)(exact - floor(exact))};
}

/* Beside a hole is a hole, since what it hides is no depth. */
static Depth between(Depth a, Depth b, float share)
{
    return share == 0 ? a : (Depth){a.luma + share * (b.luma - a.luma), fminf(a.alpha, b.alpha)};
}

/* Of at most BLOCK_PIXELS, into rows that are `stride` bytes apart. */
static void read_depths(GeglBuffer *map, const Babl *format, GeglRectangle rect, void *depths,
                        ptrdiff_t stride)
{
    float samples[4 * BLOCK_PIXELS];
    gegl_buffer_get(map, &rect, 1, format, samples, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_CLAMP);
    int channels = babl_format_get_n_components(format);
    const float *pixel = samples;
    for (int y = 0; y < rect.height; y++) {
        Depth *row = (Depth *)((uint8_t *)depths + y * stride);
        for (int x = 0; x < rect.width; x++, pixel += channels)
            row[x] =
                (Depth){channels < 3 ? pixel[0]
                                     : 0.2126f * pixel[0] + 0.7152f * pixel[1] + 0.0722f * pixel[2],
                        ts_has_alpha(channels) ? pixel[channels - 1] : 1};
    }
}

/* Threads queue for a buffer at every call, so it is read in blocks rather than in rows. */
static void read_in_place(GeglBuffer *map, const Babl *format, int x, int y, const TsView *view)
{
    TsRect rect = view->rect;
    for (int top = 0; top < rect.height; top += BLOCK_SIDE)
        for (int left = 0; left < rect.width; left += BLOCK_SIDE)
            read_depths(map, format,
                        (GeglRectangle){x + left, y + top, MIN(BLOCK_SIDE, rect.width - left),
                                        MIN(BLOCK_SIDE, rect.height - top)},
                        ts_view_at(view, rect.x + left, rect.y + top), view->stride);
}

static void read_scaled_row(const TsCompanion *map, const Babl *format, int x, int y, int count,
                            Depth *out)
{
    GeglRectangle own = *gegl_buffer_get_extent(map->pixels), place = map->place;
    Position row = position_in(own.height, y, place.y, place.height);
    int last = position_in(own.width, x + count - 1, place.x, place.width).pixel + 1;
    Depth upper[CHUNK] = {0}, lower[CHUNK] = {0};
    for (int index = 0, first = -CHUNK; index < count; index++) {
        Position column = position_in(own.width, x + index, place.x, place.width);
        if (column.pixel + 1 >= first + CHUNK) {
            first = column.pixel;
            int span = MIN(last - first + 1, CHUNK);
            read_depths(map->pixels, format, (GeglRectangle){first, row.pixel, span, 1}, upper, 0);
            if (row.share > 0)
                read_depths(map->pixels, format, (GeglRectangle){first, row.pixel + 1, span, 1},
                            lower, 0);
        }
        int at = column.pixel - first;
        out[index] = between(upper[at], upper[at + 1], column.share);
        if (row.share > 0)
            out[index] =
                between(out[index], between(lower[at], lower[at + 1], column.share), row.share);
    }
}

void ts_map_read(const TsCompanion *map, int x, int y, const TsView *view)
{
    const Babl *format = ts_format_as_stored(gegl_buffer_get_format(map->pixels), TS_F32);
    GeglRectangle own = *gegl_buffer_get_extent(map->pixels);
    if (own.width == map->place.width && own.height == map->place.height) {
        read_in_place(map->pixels, format, x - map->place.x, y - map->place.y, view);
        return;
    }
    for (int row = 0; row < view->rect.height; row++)
        read_scaled_row(map, format, x, y + row, view->rect.width,
                        (Depth *)(view->data + row * view->stride));
}
