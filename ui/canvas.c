#include "ui/canvas.h"

#include <math.h>

#include "gegl/translation.h"

enum { MIN_WIDTH = 640, MIN_HEIGHT = 440 };

static const double least_zoom = 1.0 / 128, most_zoom = 32;

static double zoom_of(const TsCanvas *canvas)
{
    return gimp_zoom_model_get_factor(canvas->zoom);
}

static bool has_size(const TsCanvas *canvas)
{
    return gtk_widget_get_allocated_width(canvas->widget) >= MIN_WIDTH;
}

/* A layer of this size, with its copies if it is tiled. */
static GeglRectangle world_of(const TsCanvas *canvas, TsSize layer)
{
    int ring = canvas->is_tiled ? 1 : 0;
    return (GeglRectangle){-ring * layer.width, -ring * layer.height, (1 + 2 * ring) * layer.width,
                           (1 + 2 * ring) * layer.height};
}

static GeglRectangle world(const TsCanvas *canvas)
{
    return world_of(canvas, (TsSize){canvas->layer.width, canvas->layer.height});
}

GeglRectangle ts_canvas_visible_rect(const TsCanvas *canvas)
{
    double zoom = zoom_of(canvas);
    int density = gtk_widget_get_scale_factor(canvas->widget);
    int width = density * gtk_widget_get_allocated_width(canvas->widget);
    int height = density * gtk_widget_get_allocated_height(canvas->widget);
    return (GeglRectangle){(int)floor(canvas->centre_x * zoom - width / 2.0 + 0.5),
                           (int)floor(canvas->centre_y * zoom - height / 2.0 + 0.5), width, height};
}

TsViewport ts_canvas_viewport(const TsCanvas *canvas)
{
    if (!has_size(canvas))
        return (TsViewport){0};
    double zoom = zoom_of(canvas), scale = MIN(zoom, 1);
    TsSize layer = ts_size_scaled((TsSize){canvas->layer.width, canvas->layer.height}, scale);
    GeglRectangle area = ts_rectangle_scaled(ts_canvas_visible_rect(canvas), scale / zoom);
    GeglRectangle all = world_of(canvas, layer);
    gegl_rectangle_intersect(&area, &area, &all);
    return (TsViewport){area, scale, layer};
}

static double clamp_centre(double centre, double visible, int start, int side)
{
    return start +
           (visible >= side ? side / 2.0 : CLAMP(centre - start, visible / 2, side - visible / 2));
}

/* Keeps the layer in view, after anything that moved it. */
static void settle(TsCanvas *canvas)
{
    double zoom = zoom_of(canvas);
    GeglRectangle visible = ts_canvas_visible_rect(canvas), all = world(canvas);
    canvas->centre_x = clamp_centre(canvas->centre_x, visible.width / zoom, all.x, all.width);
    canvas->centre_y = clamp_centre(canvas->centre_y, visible.height / zoom, all.y, all.height);
    gtk_widget_queue_draw(canvas->widget);
    ts_notify(&canvas->moved);
    ts_notify(&canvas->probed);
}

static void follow_zoom(TsCanvas *canvas)
{
    canvas->is_fitted = false;
    settle(canvas);
}

void ts_canvas_zoom_to_fit(TsCanvas *canvas)
{
    GeglRectangle visible = ts_canvas_visible_rect(canvas), all = world(canvas);
    if (has_size(canvas))
        gimp_zoom_model_zoom(
            canvas->zoom, GIMP_ZOOM_TO,
            MIN((double)visible.width / all.width, (double)visible.height / all.height));
    canvas->is_fitted = true;
}

void ts_canvas_zoom_to_pixels(TsCanvas *canvas)
{
    canvas->is_fitted = false;
    gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_TO, 1);
}

static void follow_sizes(TsCanvas *canvas)
{
    if (canvas->is_fitted)
        ts_canvas_zoom_to_fit(canvas);
    settle(canvas);
}

static gboolean refit(void *data)
{
    TsCanvas *canvas = data;
    canvas->refit = 0;
    follow_sizes(canvas);
    return G_SOURCE_REMOVE;
}

/* Labels follow the zoom, and must not change while GTK lays them out. */
static void follow_allocation(TsCanvas *canvas)
{
    if (!canvas->refit)
        canvas->refit = g_idle_add_full(G_PRIORITY_DEFAULT, refit, canvas, NULL);
}

void ts_canvas_set_subject(TsCanvas *canvas, const TsSubject *subject)
{
    canvas->centre_x += canvas->layer.x - subject->on_canvas.x;
    canvas->centre_y += canvas->layer.y - subject->on_canvas.y;
    canvas->layer = subject->on_canvas;
    canvas->pin.is_set = false;
    ts_picture_clear(&canvas->before);
    ts_picture_clear(&canvas->after);
    follow_sizes(canvas);
}

void ts_canvas_set_tiled(TsCanvas *canvas, bool is_tiled)
{
    if (is_tiled == canvas->is_tiled)
        return;
    canvas->is_tiled = is_tiled;
    canvas->centre_x = is_tiled ? 0 : canvas->layer.width / 2.0;
    canvas->centre_y = is_tiled ? 0 : canvas->layer.height / 2.0;
    canvas->pin.is_set = false;
    if (!is_tiled) {
        ts_picture_clear(&canvas->before);
        ts_picture_clear(&canvas->after);
    }
    follow_sizes(canvas);
}

static void shift(TsCanvas *canvas, double by_x, double by_y, double zoom)
{
    int density = gtk_widget_get_scale_factor(canvas->widget);
    canvas->centre_x += by_x * density / zoom;
    canvas->centre_y += by_y * density / zoom;
}

void ts_canvas_pan(TsCanvas *canvas, double by_x, double by_y)
{
    shift(canvas, by_x, by_y, zoom_of(canvas));
    settle(canvas);
}

static void from_middle(const TsCanvas *canvas, double *x, double *y)
{
    *x -= gtk_widget_get_allocated_width(canvas->widget) / 2.0;
    *y -= gtk_widget_get_allocated_height(canvas->widget) / 2.0;
}

void ts_canvas_zoom_about(TsCanvas *canvas, GimpZoomType step, double x, double y)
{
    from_middle(canvas, &x, &y);
    double old_zoom = zoom_of(canvas);
    g_object_freeze_notify(G_OBJECT(canvas->zoom));
    gimp_zoom_model_zoom(canvas->zoom, step, 0);
    shift(canvas, x, y, old_zoom);
    shift(canvas, -x, -y, zoom_of(canvas));
    g_object_thaw_notify(G_OBJECT(canvas->zoom));
}

TsSpot ts_canvas_spot_at(const TsCanvas *canvas, double x, double y)
{
    GeglRectangle visible = ts_canvas_visible_rect(canvas), all = world(canvas);
    int density = gtk_widget_get_scale_factor(canvas->widget);
    GeglRectangle pixel = {(int)floor((visible.x + x * density) / zoom_of(canvas)),
                           (int)floor((visible.y + y * density) / zoom_of(canvas)), 1, 1};
    return (TsSpot){gegl_rectangle_contains(&all, &pixel), pixel.x, pixel.y};
}

void ts_canvas_place_of(const TsCanvas *canvas, TsSpot spot, double *x, double *y)
{
    GeglRectangle visible = ts_canvas_visible_rect(canvas);
    int density = gtk_widget_get_scale_factor(canvas->widget);
    *x = ((spot.x + 0.5) * zoom_of(canvas) - visible.x) / density;
    *y = ((spot.y + 0.5) * zoom_of(canvas) - visible.y) / density;
}

static TsSpot in_layer(const TsCanvas *canvas, TsSpot spot)
{
    return (TsSpot){spot.is_set, ts_border_map(TS_BORDER_WRAP, spot.x, canvas->layer.width),
                    ts_border_map(TS_BORDER_WRAP, spot.y, canvas->layer.height)};
}

TsSpot ts_canvas_probe(const TsCanvas *canvas)
{
    TsSpot pointed = ts_canvas_spot_at(canvas, canvas->pointer_x, canvas->pointer_y);
    return in_layer(canvas, canvas->has_pointer && pointed.is_set ? pointed : canvas->pin);
}

void ts_canvas_click(TsCanvas *canvas, double x, double y)
{
    canvas->click = in_layer(canvas, ts_canvas_spot_at(canvas, x, y));
    from_middle(canvas, &x, &y);
    canvas->click_angle = atan2(y, x);
    ts_notify(&canvas->clicked);
}

void ts_canvas_set_pin(TsCanvas *canvas, TsSpot pin)
{
    GeglRectangle all = world(canvas);
    canvas->pin = (TsSpot){pin.is_set, CLAMP(pin.x, all.x, all.x + all.width - 1),
                           CLAMP(pin.y, all.y, all.y + all.height - 1)};
    double x = 1, y = 1;
    if (pin.is_set)
        ts_canvas_place_of(canvas, canvas->pin, &x, &y);
    ts_canvas_pan(canvas, x - CLAMP(x, 1, gtk_widget_get_allocated_width(canvas->widget) - 1),
                  y - CLAMP(y, 1, gtk_widget_get_allocated_height(canvas->widget) - 1));
}

double ts_canvas_divider_x(const TsCanvas *canvas)
{
    return round(canvas->divider * gtk_widget_get_allocated_width(canvas->widget));
}

void ts_canvas_set_divider(TsCanvas *canvas, double share)
{
    canvas->divider = CLAMP(share, 0.01, 0.99);
    gtk_widget_queue_draw(canvas->widget);
}

void ts_canvas_init(TsCanvas *canvas, const TsSubject *subject)
{
    *canvas = (TsCanvas){
        .widget = g_object_new(GTK_TYPE_DRAWING_AREA, "width-request", MIN_WIDTH, "height-request",
                               MIN_HEIGHT, "expand", TRUE, "can-focus", TRUE, NULL),
        .zoom = gimp_zoom_model_new(),
        .layer = subject->on_canvas,
        .centre_x = subject->bounds.x + subject->bounds.width / 2.0,
        .centre_y = subject->bounds.y + subject->bounds.height / 2.0,
        .divider = 0.5,
    };
    gimp_zoom_model_set_range(canvas->zoom, least_zoom, most_zoom);
    g_signal_connect_swapped(canvas->zoom, "notify::value", G_CALLBACK(follow_zoom), canvas);
    g_signal_connect_swapped(canvas->widget, "size-allocate", G_CALLBACK(follow_allocation),
                             canvas);

    /* No tooltip: it would cover the picture. */
    AtkObject *accessible = gtk_widget_get_accessible(canvas->widget);
    atk_object_set_name(accessible, _("Preview"));
    atk_object_set_description(accessible, _("Drag or use the arrow keys to pan; scroll to zoom"));
}

void ts_canvas_clear(TsCanvas *canvas)
{
    g_clear_handle_id(&canvas->refit, g_source_remove);
    g_clear_object(&canvas->zoom);
    ts_picture_clear(&canvas->before);
    ts_picture_clear(&canvas->after);
}
