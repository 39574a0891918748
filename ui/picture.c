#include "ui/picture.h"

#include <math.h>

#include "gegl/render.h"
#include "gegl/translation.h"
#include "ui/focus.h"

/* Layer rows between two looks at the cancellable. */
enum { STRIP_ROWS = 256 };

static bool is_wanted(void *cancellable, G_GNUC_UNUSED double fraction)
{
    return !g_cancellable_is_cancelled(cancellable);
}

/* The selected layer pixels from which the viewport is made. */
static GeglRectangle region_to_filter(const TsPictureOrder *order)
{
    GeglRectangle area = order->viewport.area;
    double scale = order->viewport.scale;
    int margin = scale < 1 ? 1 : 0; /* for GEGL's box filter */
    int left = (int)floor((area.x - margin) / scale), top = (int)floor((area.y - margin) / scale);
    int right = (int)ceil((area.x + area.width + margin) / scale);
    int bottom = (int)ceil((area.y + area.height + margin) / scale);
    GeglRectangle region = {left, top, right - left, bottom - top};
    gegl_rectangle_intersect(&region, &region, &order->subject->bounds);
    return region;
}

static TsStatus filter_into(const TsPictureOrder *order, GeglBuffer *result, TsReport *report)
{
    TsRender render = {
        .settings = order->settings,
        .source = order->subject->layer,
        .extent = *gegl_buffer_get_extent(order->subject->layer),
        .region = *gegl_buffer_get_extent(result),
        .results = {result},
        .companions = {[TS_MAP_PORT] = order->map,
                       [TS_SELECTION_PORT] = {order->subject->selection,
                                              *gegl_buffer_get_extent(order->subject->layer)}},
        .memo = order->memo,
        .route = "preview",
        .progress = is_wanted,
        .progress_context = order->cancellable,
    };
    return ts_render(&render, report);
}

static void read_strip(GeglBuffer *buffer, TsViewport strip, const Babl *format, void *pixels)
{
    gegl_buffer_get(buffer, &strip.area, strip.scale, format, pixels, GEGL_AUTO_ROWSTRIDE,
                    GEGL_ABYSS_CLAMP);
}

/* Mixes in linear light, as GIMP will when the new layer lies over its source. */
static void read_through_selection(const TsSubject *subject, GeglBuffer *result, TsViewport strip,
                                   const Babl *format, void *pixels)
{
    const Babl *linear = babl_format_with_space("RaGaBaA float", format);
    size_t count = (size_t)strip.area.width * (size_t)strip.area.height;
    g_autofree float *mixed = g_new(float, 4 * count);
    g_autofree float *filtered = g_new(float, 4 * count);
    g_autofree float *coverage = g_new(float, count);
    read_strip(subject->layer, strip, linear, mixed);
    read_strip(result, strip, linear, filtered);
    read_strip(subject->selection, strip, babl_format("Y float"), coverage);
    for (size_t sample = 0; sample < 4 * count; sample++) {
        float share = coverage[sample / 4];
        if (share > 0)
            mixed[sample] = (1 - share) * mixed[sample] + share * filtered[sample];
    }
    babl_process(babl_fish(linear, format), mixed, pixels, (long)count);
}

/* `result` is NULL for the layer as it is. */
static TsStatus paint(const TsPictureOrder *order, GeglBuffer *result, cairo_surface_t *surface)
{
    const TsSubject *subject = order->subject;
    const Babl *format = babl_format_with_space("cairo-ARGB32", order->space);
    GeglRectangle area = order->viewport.area;
    int rows = (int)ceil(STRIP_ROWS * order->viewport.scale);
    for (int row = 0; row < area.height; row += rows) {
        if (g_cancellable_is_cancelled(order->cancellable))
            return TS_CANCELLED;
        TsViewport strip = {{area.x, area.y + row, area.width, MIN(rows, area.height - row)},
                            order->viewport.scale};
        uint8_t *pixels = cairo_image_surface_get_data(surface) +
                          (ptrdiff_t)row * cairo_image_surface_get_stride(surface);
        if (result && subject->selection)
            read_through_selection(subject, result, strip, format, pixels);
        else
            read_strip(result ? result : subject->layer, strip, format, pixels);
    }
    cairo_surface_mark_dirty(surface);
    return TS_OK;
}

static TsStatus filter_and_paint(const TsPictureOrder *order, cairo_surface_t *surface,
                                 TsReport *report)
{
    GeglRectangle region = region_to_filter(order);
    if (!order->settings || gegl_rectangle_is_empty(&region))
        return paint(order, NULL, surface);

    const Babl *layer_format = gegl_buffer_get_format(order->subject->layer);
    g_autoptr(GeglBuffer) result =
        gegl_buffer_new(&region, ts_render_result_format(order->settings, layer_format));
    TsStatus status = filter_into(order, result, report);
    if (status == TS_OK)
        status = paint(order, result, surface);
    if (status == TS_OK && order->marks_sharp)
        ts_focus_tint(&order->map, order->settings, order->viewport.area, order->viewport.scale,
                      surface);
    return status;
}

TsStatus ts_picture_make(const TsPictureOrder *order, TsPicture *picture, TsReport *report)
{
    GeglRectangle area = order->viewport.area;
    *report = (TsReport){0};
    *picture = (TsPicture){
        order->viewport,
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width, area.height),
    };
    TsStatus status = TS_NO_MEMORY;
    if (cairo_surface_status(picture->surface) == CAIRO_STATUS_SUCCESS)
        status = filter_and_paint(order, picture->surface, report);
    else
        ts_fail(&report->reason, "%s", _("not enough memory for the preview"));
    if (status != TS_OK)
        ts_picture_clear(picture);
    return status;
}

void ts_picture_clear(TsPicture *picture)
{
    g_clear_pointer(&picture->surface, cairo_surface_destroy);
}

bool ts_viewport_equal(TsViewport a, TsViewport b)
{
    return a.scale == b.scale && gegl_rectangle_equal(&a.area, &b.area);
}
