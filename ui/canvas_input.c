#include "ui/canvas_input.h"

#include <math.h>

#include "gegl/translation.h"

enum { GRIP = 8, KEY_STEP = 32, LONGEST_CLICK = 3 };

static bool is_on_divider(const TsCanvas *canvas, double x)
{
    return canvas->is_split && fabs(x - ts_canvas_divider_x(canvas)) <= GRIP;
}

static void move_divider(TsCanvas *canvas, double x)
{
    canvas->divider = CLAMP(x / gtk_widget_get_allocated_width(canvas->widget), 0.01, 0.99);
    gtk_widget_queue_draw(canvas->widget);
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
    if (event->button == GDK_BUTTON_PRIMARY && !canvas->drags_divider &&
        canvas->dragged <= LONGEST_CLICK)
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
    return GDK_EVENT_STOP;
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

static gboolean press_key(TsCanvas *canvas, const GdkEventKey *event)
{
    guint key = event->keyval;
    int by_x = KEY_STEP * ((key == GDK_KEY_Right) - (key == GDK_KEY_Left));
    int by_y = KEY_STEP * ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));
    if (by_x && canvas->is_split && (event->state & GDK_SHIFT_MASK))
        move_divider(canvas, ts_canvas_divider_x(canvas) + by_x);
    else if (by_x || by_y)
        ts_canvas_pan(canvas, by_x, by_y);
    else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
        gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_IN, 0);
    else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
        gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_OUT, 0);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

void ts_canvas_connect_input(TsCanvas *canvas)
{
    GtkWidget *widget = canvas->widget;
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                      GDK_POINTER_MOTION_MASK | GDK_SCROLL_MASK |
                                      GDK_SMOOTH_SCROLL_MASK);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(press), canvas);
    g_signal_connect_swapped(widget, "button-release-event", G_CALLBACK(release), canvas);
    g_signal_connect(widget, "motion-notify-event", G_CALLBACK(move), canvas);
    g_signal_connect_swapped(widget, "scroll-event", G_CALLBACK(scroll), canvas);
    g_signal_connect_swapped(widget, "key-press-event", G_CALLBACK(press_key), canvas);
}

static void toggle_split(GtkToggleButton *button, TsCanvas *canvas)
{
    canvas->is_split = gtk_toggle_button_get_active(button);
    gtk_widget_queue_draw(canvas->widget);
}

static void zoom_to_pixels(TsCanvas *canvas)
{
    gimp_zoom_model_zoom(canvas->zoom, GIMP_ZOOM_TO, 1);
}

static void add_icon_button(GtkWidget *row, GtkWidget *button, const char *name)
{
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    ts_widget_describe(button, name, name);
    ts_box_add(row, button);
}

GtkWidget *ts_canvas_buttons_new(TsCanvas *canvas, GtkWidget *other_view)
{
    const GtkIconSize size = GTK_ICON_SIZE_MENU;
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);

    GtkWidget *split = gtk_check_button_new_with_mnemonic(_("Split vie_w"));
    gimp_help_set_help_data(split, _("Compare before and after; drag the line between them"), NULL);
    g_signal_connect(split, "toggled", G_CALLBACK(toggle_split), canvas);
    ts_box_add(row, split);
    ts_box_add(row, other_view);

    GtkWidget *percentage = gimp_prop_label_new(G_OBJECT(canvas->zoom), "percentage");
    g_object_set(percentage, "hexpand", TRUE, "halign", GTK_ALIGN_END, "margin-end", TS_SPACING,
                 NULL);
    ts_box_add(row, percentage);

    add_icon_button(row, gimp_zoom_button_new(canvas->zoom, GIMP_ZOOM_OUT, size), _("Zoom out"));
    add_icon_button(row, gimp_zoom_button_new(canvas->zoom, GIMP_ZOOM_IN, size), _("Zoom in"));
    GtkWidget *pixels = gtk_button_new_from_icon_name(GIMP_ICON_ZOOM_ORIGINAL, size);
    GtkWidget *fit = gtk_button_new_from_icon_name(GIMP_ICON_ZOOM_FIT_BEST, size);
    add_icon_button(row, pixels, _("Zoom to 100%"));
    add_icon_button(row, fit, _("Show the whole layer"));
    g_signal_connect_swapped(pixels, "clicked", G_CALLBACK(zoom_to_pixels), canvas);
    g_signal_connect_swapped(fit, "clicked", G_CALLBACK(ts_canvas_zoom_to_fit), canvas);
    return row;
}
