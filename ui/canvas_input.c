#include "ui/canvas_input.h"

#include <math.h>

enum { GRIP = 8, KEY_STEP = 32, LONGEST_CLICK = 3 };

static bool is_on_divider(const TsCanvas *canvas, double x)
{
    return canvas->is_split && fabs(x - ts_canvas_divider_x(canvas)) <= GRIP;
}

static void move_divider(TsCanvas *canvas, double x)
{
    ts_canvas_set_divider(canvas, x / gtk_widget_get_allocated_width(canvas->widget));
}

static gboolean press(GtkWidget *widget, const GdkEventButton *event, TsCanvas *canvas)
{
    gtk_widget_grab_focus(widget);
    canvas->dragged = 0;
    canvas->drags_divider = is_on_divider(canvas, event->x);
    canvas->pointer_x = event->x;
    canvas->pointer_y = event->y;
    return GDK_EVENT_STOP;
}

static gboolean release(TsCanvas *canvas, const GdkEventButton *event)
{
    if (event->button != GDK_BUTTON_PRIMARY || canvas->drags_divider ||
        canvas->dragged > LONGEST_CLICK)
        return GDK_EVENT_STOP;
    if (event->state & GDK_CONTROL_MASK)
        ts_canvas_set_pin(canvas, ts_canvas_spot_at(canvas, event->x, event->y));
    else
        ts_canvas_click(canvas, event->x, event->y);
    return GDK_EVENT_STOP;
}

static void show_cursor(GtkWidget *widget, const char *name)
{
    g_autoptr(GdkCursor) cursor = gdk_cursor_new_from_name(gtk_widget_get_display(widget), name);
    gdk_window_set_cursor(gtk_widget_get_window(widget), cursor);
}

static gboolean move(GtkWidget *widget, const GdkEventMotion *event, TsCanvas *canvas)
{
    if (!(event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)))
        show_cursor(widget, is_on_divider(canvas, event->x) ? "col-resize" : "move");
    else if (canvas->drags_divider)
        move_divider(canvas, event->x);
    else
        ts_canvas_pan(canvas, canvas->pointer_x - event->x, canvas->pointer_y - event->y);
    canvas->dragged += hypot(canvas->pointer_x - event->x, canvas->pointer_y - event->y);
    canvas->pointer_x = event->x;
    canvas->pointer_y = event->y;
    canvas->has_pointer = true;
    ts_notify(&canvas->probed);
    return GDK_EVENT_STOP;
}

/* A window manager's grab, as for a click, is no leaving. */
static gboolean leave(TsCanvas *canvas, const GdkEventCrossing *event)
{
    if (event->mode != GDK_CROSSING_GRAB) {
        canvas->has_pointer = false;
        ts_notify(&canvas->probed);
    }
    return GDK_EVENT_PROPAGATE;
}

/* A touchpad sends fractions of a wheel's notch, which add up to a step. */
static gboolean scroll(TsCanvas *canvas, const GdkEventScroll *event)
{
    canvas->scrolled += event->direction == GDK_SCROLL_SMOOTH ? event->delta_y
                        : event->direction == GDK_SCROLL_UP   ? -1
                        : event->direction == GDK_SCROLL_DOWN ? 1
                                                              : 0;
    if (fabs(canvas->scrolled) >= 1) {
        GimpZoomType step = canvas->scrolled < 0 ? GIMP_ZOOM_IN : GIMP_ZOOM_OUT;
        ts_canvas_zoom_about(canvas, step, event->x, event->y);
        canvas->scrolled = 0;
    }
    return GDK_EVENT_STOP;
}

/* The first press sets it under the pointer, or in the middle. */
static void move_pin(TsCanvas *canvas, int by_x, int by_y, bool is_far)
{
    double zoom = gimp_zoom_model_get_factor(canvas->zoom);
    int step = is_far ? (int)ceil(KEY_STEP / zoom) : 1;
    TsSpot pin = canvas->pin;
    if (pin.is_set)
        pin = (TsSpot){true, pin.x + by_x * step, pin.y + by_y * step};
    else if (canvas->has_pointer)
        pin = ts_canvas_spot_at(canvas, canvas->pointer_x, canvas->pointer_y);
    if (!pin.is_set)
        pin = (TsSpot){true, (int)floor(canvas->centre_x), (int)floor(canvas->centre_y)};
    canvas->has_pointer = false;
    ts_canvas_set_pin(canvas, pin);
}

static void click_at_pin(TsCanvas *canvas)
{
    double x, y;
    ts_canvas_place_of(canvas, canvas->pin, &x, &y);
    ts_canvas_click(canvas, x, y);
}

static void press_arrow(TsCanvas *canvas, int by_x, int by_y, guint modifiers)
{
    bool has_shift = modifiers & GDK_SHIFT_MASK;
    if (modifiers & GDK_CONTROL_MASK)
        move_pin(canvas, by_x, by_y, has_shift);
    else if (by_x && canvas->is_split && has_shift)
        move_divider(canvas, ts_canvas_divider_x(canvas) + KEY_STEP * by_x);
    else
        ts_canvas_pan(canvas, KEY_STEP * by_x, KEY_STEP * by_y);
}

static gboolean press_key(TsCanvas *canvas, const GdkEventKey *event)
{
    guint key = event->keyval;
    int by_x = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int by_y = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (by_x || by_y)
        press_arrow(canvas, by_x, by_y, event->state);
    else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_IN, 0);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_OUT, 0);
    else if (key == GDK_KEY_1 || key == GDK_KEY_KP_1)
        ts_canvas_zoom_to_pixels(canvas);
    else if (key == GDK_KEY_0 || key == GDK_KEY_KP_0)
        ts_canvas_zoom_to_fit(canvas);
    else if (key == GDK_KEY_space && canvas->pin.is_set)
        click_at_pin(canvas);
    else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
        ts_canvas_set_pin(canvas, (TsSpot){0});
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

void ts_canvas_connect_input(TsCanvas *canvas)
{
    GtkWidget *widget = canvas->widget;
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                      GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                                      GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(press), canvas);
    g_signal_connect_swapped(widget, "button-release-event", G_CALLBACK(release), canvas);
    g_signal_connect(widget, "motion-notify-event", G_CALLBACK(move), canvas);
    g_signal_connect_swapped(widget, "leave-notify-event", G_CALLBACK(leave), canvas);
    g_signal_connect_swapped(widget, "scroll-event", G_CALLBACK(scroll), canvas);
    g_signal_connect_swapped(widget, "key-press-event", G_CALLBACK(press_key), canvas);
}
