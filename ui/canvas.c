#include "ui/canvas.h"

#include <math.h>

#include "gegl/translation.h"

enum { MIN_WIDTH = 560, MIN_HEIGHT = 440, CHECK_SIZE = 8, TAG_PADDING = 4, TAG_MARGIN = 8 };

/* The visible part of the zoomed layer, in the screen's own pixels. It may overhang the layer. */
static GeglRectangle visible_rect(const TsCanvas *canvas)
{
    double zoom = gimp_zoom_model_get_factor(canvas->zoom);
    int density = gtk_widget_get_scale_factor(canvas->widget);
    int width = density * gtk_widget_get_allocated_width(canvas->widget);
    int height = density * gtk_widget_get_allocated_height(canvas->widget);
    return (GeglRectangle){(int)floor(canvas->centre_x * zoom - width / 2.0 + 0.5),
                           (int)floor(canvas->centre_y * zoom - height / 2.0 + 0.5), width, height};
}

TsViewport ts_canvas_viewport(const TsCanvas *canvas)
{
    double zoom = gimp_zoom_model_get_factor(canvas->zoom);
    double scale = MIN(zoom, 1), stretch = zoom / scale;
    GeglRectangle visible = visible_rect(canvas);
    int left = (int)floor(visible.x / stretch), top = (int)floor(visible.y / stretch);
    GeglRectangle area = {left, top, (int)ceil((visible.x + visible.width) / stretch) - left,
                          (int)ceil((visible.y + visible.height) / stretch) - top};
    GeglRectangle layer = {0, 0, (int)ceil(canvas->layer_width * scale),
                           (int)ceil(canvas->layer_height * scale)};
    gegl_rectangle_intersect(&area, &area, &layer);
    return (TsViewport){area, scale};
}

static double clamp_centre(double centre, double visible, int side)
{
    return visible >= side ? side / 2.0 : CLAMP(centre, visible / 2, side - visible / 2);
}

/* Keeps the layer in view, after anything that moved it. */
static void settle(TsCanvas *canvas)
{
    double zoom = gimp_zoom_model_get_factor(canvas->zoom);
    GeglRectangle visible = visible_rect(canvas);
    canvas->centre_x = clamp_centre(canvas->centre_x, visible.width / zoom, canvas->layer_width);
    canvas->centre_y = clamp_centre(canvas->centre_y, visible.height / zoom, canvas->layer_height);
    gtk_widget_queue_draw(canvas->widget);
    ts_notify(&canvas->moved);
}

static void shift(TsCanvas *canvas, double by_x, double by_y, double zoom)
{
    int density = gtk_widget_get_scale_factor(canvas->widget);
    canvas->centre_x += by_x * density / zoom;
    canvas->centre_y += by_y * density / zoom;
}

void ts_canvas_pan(TsCanvas *canvas, double by_x, double by_y)
{
    shift(canvas, by_x, by_y, gimp_zoom_model_get_factor(canvas->zoom));
    settle(canvas);
}

void ts_canvas_zoom_about(TsCanvas *canvas, GimpZoomType step, double x, double y)
{
    x -= gtk_widget_get_allocated_width(canvas->widget) / 2.0;
    y -= gtk_widget_get_allocated_height(canvas->widget) / 2.0;
    double old_zoom = gimp_zoom_model_get_factor(canvas->zoom);
    g_object_freeze_notify(G_OBJECT(canvas->zoom));
    gimp_zoom_model_zoom(canvas->zoom, step, 0);
    shift(canvas, x, y, old_zoom);
    shift(canvas, -x, -y, gimp_zoom_model_get_factor(canvas->zoom));
    g_object_thaw_notify(G_OBJECT(canvas->zoom));
}

void ts_canvas_click(TsCanvas *canvas, double x, double y)
{
    GeglRectangle visible = visible_rect(canvas);
    double zoom = gimp_zoom_model_get_factor(canvas->zoom);
    int density = gtk_widget_get_scale_factor(canvas->widget);
    canvas->clicked_x = (int)floor((visible.x + x * density) / zoom);
    canvas->clicked_y = (int)floor((visible.y + y * density) / zoom);
    ts_notify(&canvas->clicked);
}

void ts_canvas_zoom_to_fit(TsCanvas *canvas)
{
    GeglRectangle visible = visible_rect(canvas);
    gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_TO,
                         MIN((double)visible.width / canvas->layer_width,
                             (double)visible.height / canvas->layer_height));
}

double ts_canvas_divider_x(const TsCanvas *canvas)
{
    return round(canvas->divider * gtk_widget_get_allocated_width(canvas->widget));
}

static void draw_picture(const TsCanvas *canvas, const TsPicture *picture, cairo_t *cr)
{
    if (!picture->surface)
        return;
    GeglRectangle visible = visible_rect(canvas), area = picture->viewport.area;
    double pixel = 1.0 / gtk_widget_get_scale_factor(canvas->widget);
    double stretch = gimp_zoom_model_get_factor(canvas->zoom) / picture->viewport.scale;
    cairo_pattern_t *checks = gimp_cairo_checkerboard_create(cr, CHECK_SIZE, NULL, NULL);

    cairo_save(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    cairo_set_source(cr, checks);
    cairo_scale(cr, pixel, pixel);
    cairo_translate(cr, area.x * stretch - visible.x, area.y * stretch - visible.y);
    cairo_scale(cr, stretch, stretch);
    cairo_rectangle(cr, 0, 0, area.width, area.height);
    cairo_fill_preserve(cr);
    cairo_set_source_surface(cr, picture->surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_pattern_destroy(checks);
}

/* White on dark whatever the theme, since it lies on the picture. `side` is -1 or 1. */
static void draw_tag(const TsCanvas *canvas, const char *text, int side, cairo_t *cr)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(canvas->widget, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    width += 2 * TAG_PADDING;
    double left = ts_canvas_divider_x(canvas) + side * TAG_MARGIN - (side < 0 ? width : 0);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
    cairo_rectangle(cr, left, TAG_MARGIN, width, height + TAG_PADDING);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_move_to(cr, left + TAG_PADDING, TAG_MARGIN + TAG_PADDING / 2.0);
    pango_cairo_show_layout(cr, layout);
}

static void draw_divider(const TsCanvas *canvas, int height, cairo_t *cr)
{
    double x = ts_canvas_divider_x(canvas);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
    cairo_rectangle(cr, x - 1, 0, 3, height);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_rectangle(cr, x, 0, 1, height);
    cairo_fill(cr);
    draw_tag(canvas, _("Before"), -1, cr);
    draw_tag(canvas, _("After"), 1, cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const TsCanvas *canvas)
{
    int width = gtk_widget_get_allocated_width(widget);
    int height = gtk_widget_get_allocated_height(widget);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.2); /* a shade darker than any theme */
    cairo_paint(cr);
    draw_picture(canvas, &canvas->before, cr);

    cairo_save(cr);
    cairo_rectangle(cr, canvas->is_split ? ts_canvas_divider_x(canvas) : 0, 0, width, height);
    cairo_clip(cr);
    draw_picture(canvas, &canvas->after, cr);
    cairo_restore(cr);

    if (canvas->is_split)
        draw_divider(canvas, height, cr);
    if (gtk_widget_has_visible_focus(widget))
        gtk_render_focus(gtk_widget_get_style_context(widget), cr, 0, 0, width, height);
    return GDK_EVENT_STOP;
}

void ts_canvas_init(TsCanvas *canvas, const TsSubject *subject, TsListener moved)
{
    *canvas = (TsCanvas){
        .widget = g_object_new(GTK_TYPE_DRAWING_AREA, "width-request", MIN_WIDTH, "height-request",
                               MIN_HEIGHT, "expand", TRUE, "can-focus", TRUE, NULL),
        .zoom = gimp_zoom_model_new(),
        .moved = moved,
        .layer_width = gegl_buffer_get_width(subject->layer),
        .layer_height = gegl_buffer_get_height(subject->layer),
        .centre_x = subject->bounds.x + subject->bounds.width / 2.0,
        .centre_y = subject->bounds.y + subject->bounds.height / 2.0,
        .divider = 0.5,
    };
    gimp_zoom_model_set_range(canvas->zoom, 1.0 / 128, 32);
    g_signal_connect_swapped(canvas->zoom, "notify::value", G_CALLBACK(settle), canvas);
    g_signal_connect_swapped(canvas->widget, "size-allocate", G_CALLBACK(settle), canvas);
    g_signal_connect(canvas->widget, "draw", G_CALLBACK(draw), canvas);

    /* No tooltip: it would cover the picture. */
    AtkObject *accessible = gtk_widget_get_accessible(canvas->widget);
    atk_object_set_name(accessible, _("Preview"));
    atk_object_set_description(accessible, _("Drag or use the arrow keys to pan; scroll to zoom"));
}

void ts_canvas_clear(TsCanvas *canvas)
{
    g_clear_object(&canvas->zoom);
    ts_picture_clear(&canvas->before);
    ts_picture_clear(&canvas->after);
}
