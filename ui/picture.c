#include "ui/picture.h"

#include <math.h>

#include "gegl/translation.h"
#include "ui/look.h"
#include "ui/values.h"

/* Layer rows between two looks at the watch. */
enum { STRIP_ROWS = 256 };

/* The selected layer pixels from which a piece is made. */
static GeglRectangle region_to_filter(const TsPictureOrder *order, TsPiece piece)
{
    double scale = order->viewport.scale;
    int margin = scale < 1 ? (int)ceil(2 / scale) : 0; /* for GEGL's box filter */
    GeglRectangle region = ts_rectangle_scaled(piece.area, 1 / scale);
    region = ts_rectangle_grown(region, margin);
    if (!gegl_rectangle_intersect(&region, &region, &order->subject->bounds))
        return region;
    region = ts_rectangle_grown(region, margin);
    gegl_rectangle_intersect(&region, &region, gegl_buffer_get_extent(order->subject->layer));
    return region;
}

static bool has_steps(const TsPictureOrder *order)
{
    return order->steps && order->steps->len > 0;
}

double ts_picture_estimate(const TsPictureOrder *order)
{
    if (!has_steps(order))
        return 0;
    ts_pipeline_set(order->pipeline, order->steps);
    TsPieces pieces = ts_viewport_pieces(order->viewport);
    double seconds = 0;
    for (int index = 0; index < pieces.count; index++)
        seconds += ts_pipeline_estimate(order->pipeline, region_to_filter(order, pieces.at[index]));
    return seconds;
}

/* `largest` becomes the largest region that was filtered, and stays empty if none was. */
static TsStatus filter(const TsPictureOrder *order, GeglRectangle *largest, TsReport *report)
{
    ts_pipeline_set(order->pipeline, order->steps);
    TsPieces pieces = ts_viewport_pieces(order->viewport);
    TsStatus status = TS_OK;
    for (int index = 0; status == TS_OK && index < pieces.count; index++) {
        GeglRectangle region = region_to_filter(order, pieces.at[index]);
        if (gegl_rectangle_is_empty(&region))
            continue;
        status = ts_pipeline_compute(order->pipeline, region, order->watch, report);
        if ((double)region.width * region.height > (double)largest->width * largest->height)
            *largest = region;
    }
    return status;
}

static TsLook look_of_layer(const TsPictureOrder *order)
{
    return (TsLook){order->subject->layer,
                    order->aids.is_on[TS_AID_STRETCH] ? TS_LOOK_STRETCHED : TS_LOOK_PLAIN,
                    order->range};
}

/* Before and after are stretched alike, so that they can be compared, unless the result is another
 * kind of picture. */
static TsRange range_of_result(const TsPictureOrder *order, GeglBuffer *result,
                               GeglRectangle region)
{
    bool keeps_tones = true;
    for (guint index = 0; index < order->steps->len; index++)
        keeps_tones &= ts_filter_keeps_tones(
            g_array_index(order->steps, TsPipelineStep, index).settings.filter);
    TsRange own = keeps_tones ? order->range : ts_range_measure(result, region);
    return ts_ranges_are_alike(own, order->range) ? order->range : own;
}

/* The light stands 45° above the surface. OpenGL's y points up the screen, and DirectX's down. */
static TsLook lit_look(const TsPictureOrder *order, GeglBuffer *result)
{
    double angle = order->aids.light_angle;
    int down = ts_get_int(&ts_aid_step(TS_AID_LIT, order->steps)->settings, "flip-y") ? 1 : -1;
    return (TsLook){result, TS_LOOK_LIT,
                    .light = {cos(angle) * M_SQRT1_2, down * sin(angle) * M_SQRT1_2, M_SQRT1_2}};
}

static TsLook look_of_result(const TsPictureOrder *order, GeglRectangle region)
{
    const bool *is_on = order->aids.is_on;
    GeglBuffer *result = ts_pipeline_result(order->pipeline, is_on[TS_AID_SECOND_OUTPUT] ? 1 : 0);
    if (is_on[TS_AID_LIT])
        return lit_look(order, result);
    if (is_on[TS_AID_STRETCH])
        return (TsLook){result, TS_LOOK_STRETCHED, range_of_result(order, result, region)};
    return (TsLook){result};
}

static TsStatus paint_piece(const TsPictureOrder *order, const TsLook *look, TsPiece piece,
                            cairo_surface_t *surface)
{
    const Babl *format = babl_format_with_space("cairo-ARGB32", order->space);
    TsLook layer = look_of_layer(order);
    GeglBuffer *selection = look->buffer == layer.buffer ? NULL : order->subject->selection;
    GeglRectangle area = piece.area;
    double scale = order->viewport.scale;
    int rows = (int)ceil(STRIP_ROWS * scale);
    uint32_t *pixels = g_new(uint32_t, (size_t)area.width *rows);
    for (int row = 0; row < area.height && !order->watch->is_cancelled; row += rows) {
        GeglRectangle strip = {area.x, area.y + row, area.width, MIN(rows, area.height - row)};
        if (selection)
            ts_look_read_mixed(&layer, look, selection, strip, scale, format, pixels);
        else
            ts_look_read(look, strip, scale, format, pixels);
        for (int y = 0; y < strip.height; y++)
            memcpy(ts_surface_row(surface, piece.y + row + y) + piece.x, pixels + y * area.width,
                   sizeof *pixels * area.width);
    }
    g_free(pixels);
    return order->watch->is_cancelled ? TS_CANCELLED : TS_OK;
}

static char *legend_of(const TsLook *look)
{
    if (look->kind != TS_LOOK_STRETCHED)
        return NULL;
    const Babl *format = gegl_buffer_get_format(look->buffer);
    g_autofree char *low = ts_value_text(format, look->range.low);
    g_autofree char *high = ts_value_text(format, look->range.high);
    return g_strdup_printf(_("Stretched: %s to %s"), low, high);
}

static TsStatus filter_and_paint(const TsPictureOrder *order, TsPicture *picture, TsReport *report)
{
    GeglRectangle region = {0};
    TsStatus status = has_steps(order) ? filter(order, &region, report) : TS_OK;
    if (status != TS_OK)
        return status;
    TsLook look = look_of_layer(order);
    if (!gegl_rectangle_is_empty(&region))
        look = look_of_result(order, region);
    picture->result = g_object_ref(look.buffer);
    picture->legend = legend_of(&look);

    TsPieces pieces = ts_viewport_pieces(order->viewport);
    for (int index = 0; status == TS_OK && index < pieces.count; index++)
        status = paint_piece(order, &look, pieces.at[index], picture->surface);
    cairo_surface_mark_dirty(picture->surface);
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
        status = filter_and_paint(order, picture, report);
    else
        ts_fail(&report->reason, "%s", _("not enough memory for the preview"));
    if (status != TS_OK)
        ts_picture_clear(picture);
    return status;
}

void ts_picture_clear(TsPicture *picture)
{
    g_clear_pointer(&picture->surface, cairo_surface_destroy);
    g_clear_object(&picture->result);
    g_clear_pointer(&picture->legend, g_free);
}
