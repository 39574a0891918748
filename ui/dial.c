#include "ui/dial.h"

#include <math.h>

#include "gegl/translation.h"

enum { SIDE = 64, RADIUS = SIDE / 2 - 3, SNAP_DEGREES = 15 };

typedef struct {
    GtkAdjustment *angle, *blades;
} Dial;

/* One side faces along x. */
static void trace_aperture(cairo_t *cr, int blades)
{
    const double radius = RADIUS - 4;
    if (blades < 3)
        cairo_arc(cr, 0, 0, radius, 0, 2 * G_PI);
    for (int corner = 0; blades >= 3 && corner < blades; corner++) {
        double direction = G_PI * (2 * corner + 1) / blades;
        cairo_line_to(cr, radius * cos(direction), radius * sin(direction));
    }
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const Dial *dial)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA ink;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &ink);
    cairo_translate(cr, SIDE / 2.0, SIDE / 2.0);
    cairo_rotate(cr, gtk_adjustment_get_value(dial->angle) * G_PI / 180);
    if (dial->blades) {
        trace_aperture(cr, (int)lround(gtk_adjustment_get_value(dial->blades)));
        cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, 0.35);
        cairo_fill(cr);
    }
    gdk_cairo_set_source_rgba(cr, &ink);
    cairo_set_line_width(cr, 1.5);
    cairo_arc(cr, 0, 0, RADIUS, 0, 2 * G_PI);
    cairo_line_to(cr, 0, 0);
    cairo_stroke(cr);
    return GDK_EVENT_STOP;
}

static gboolean turn(const Dial *dial, const GdkEvent *event)
{
    double x = 0, y = 0;
    GdkModifierType keys = 0;
    gdk_event_get_coords(event, &x, &y);
    gdk_event_get_state(event, &keys);
    double step = keys & GDK_CONTROL_MASK ? SNAP_DEGREES : 1;
    double degrees = atan2(y - SIDE / 2.0, x - SIDE / 2.0) * 180 / G_PI;
    gtk_adjustment_set_value(dial->angle, round(degrees / step) * step);
    return GDK_EVENT_STOP;
}

static void redraw_with(GtkWidget *widget, GtkAdjustment *adjustment)
{
    g_signal_connect_object(adjustment, "value-changed", G_CALLBACK(gtk_widget_queue_draw), widget,
                            G_CONNECT_SWAPPED);
}

GtkWidget *ts_dial_new(GtkAdjustment *angle, GtkAdjustment *blades)
{
    GtkWidget *widget =
        g_object_new(GTK_TYPE_DRAWING_AREA, "width-request", SIDE, "height-request", SIDE, "valign",
                     GTK_ALIGN_CENTER, "tooltip-text", _("Drag to turn; Ctrl snaps to 15°"), NULL);
    atk_object_set_role(gtk_widget_get_accessible(widget), ATK_ROLE_DIAL);
    atk_object_set_name(gtk_widget_get_accessible(widget), blades ? _("Aperture") : _("Direction"));
    Dial *dial = g_memdup2(&(Dial){angle, blades}, sizeof *dial);
    g_object_set_data_full(G_OBJECT(widget), "tessera-dial", dial, g_free);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
    g_signal_connect(widget, "draw", G_CALLBACK(draw), dial);
    g_signal_connect_swapped(widget, "button-press-event", G_CALLBACK(turn), dial);
    g_signal_connect_swapped(widget, "motion-notify-event", G_CALLBACK(turn), dial);
    redraw_with(widget, angle);
    if (blades)
        redraw_with(widget, blades);
    return widget;
}
