#include "ui/view_bar.h"

#include "gegl/translation.h"

/* The filters' controls have used up the mnemonics, so each has a key that works in the picture. */
static const struct {
    guint key;
    const char *label, *help;
} aids[] = {
    [TS_AID_STRETCH] = {GDK_KEY_s, N_("Stretch"),
                        N_("Shows the darkest values as black and the brightest as white, in the "
                           "preview alone (S in the picture)")},
    [TS_AID_SECOND_OUTPUT] = {GDK_KEY_h, N_("High layer"),
                              N_("Shows High instead of Low (H in the picture)")},
    [TS_AID_LIT] = {GDK_KEY_l, N_("Lit"),
                    N_("Shows the surface that the normal map stands for; click the picture to "
                       "move the light (L in the picture)")},
    [TS_AID_MARKS_SHARP] = {GDK_KEY_m, N_("Mark what is sharp"),
                            N_("Tints it green, in the preview alone; click the picture to focus "
                               "there (M in the picture)")},
    [TS_AID_TILED] = {GDK_KEY_t, N_("Tiled"),
                      N_("Lays copies side by side, to show any seams (T in the picture)")},
};

static void toggle_split(GtkToggleButton *button, TsCanvas *canvas)
{
    canvas->is_split = gtk_toggle_button_get_active(button);
    gtk_widget_queue_draw(canvas->widget);
}

static gboolean press_key(const TsViewBar *bar, const GdkEventKey *event)
{
    if (event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK))
        return GDK_EVENT_PROPAGATE;
    for (TsAid aid = 0; aid < TS_AID_COUNT; aid++) {
        if (gdk_keyval_to_lower(event->keyval) == aids[aid].key &&
            gtk_widget_get_visible(bar->aids[aid])) {
            gtk_button_clicked(GTK_BUTTON(bar->aids[aid]));
            return GDK_EVENT_STOP;
        }
    }
    return GDK_EVENT_PROPAGATE;
}

/* Its label gives way, so that the row never widens the dialog. */
static GtkWidget *add_check_button(GtkWidget *row, const char *label, const char *help)
{
    GtkWidget *button = gtk_check_button_new_with_mnemonic(label);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_bin_get_child(GTK_BIN(button))), PANGO_ELLIPSIZE_END);
    gtk_widget_set_margin_end(button, TS_SPACING);
    gimp_help_set_help_data(button, help, NULL);
    ts_box_add(row, button);
    return button;
}

static void add_icon_button(GtkWidget *row, GtkWidget *button, const char *name)
{
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    ts_widget_describe(button, name, name);
    ts_box_add(row, button);
}

static void add_zoom_controls(GtkWidget *row, TsCanvas *canvas)
{
    const GtkIconSize size = GTK_ICON_SIZE_MENU;
    GtkWidget *percentage = gimp_prop_label_new(G_OBJECT(canvas->zoom), "percentage");
    g_object_set(percentage, "hexpand", TRUE, "halign", GTK_ALIGN_END, "xalign", 1.0, "width-chars",
                 6, "margin-end", TS_SPACING, NULL);
    ts_box_add(row, percentage);

    add_icon_button(row, gimp_zoom_button_new(canvas->zoom, GIMP_ZOOM_OUT, size), _("Zoom out"));
    add_icon_button(row, gimp_zoom_button_new(canvas->zoom, GIMP_ZOOM_IN, size), _("Zoom in"));
    GtkWidget *pixels = gtk_button_new_from_icon_name(GIMP_ICON_ZOOM_ORIGINAL, size);
    GtkWidget *fit = gtk_button_new_from_icon_name(GIMP_ICON_ZOOM_FIT_BEST, size);
    add_icon_button(row, pixels, _("Zoom to 100%"));
    add_icon_button(row, fit, _("Show the whole layer"));
    g_signal_connect_swapped(pixels, "clicked", G_CALLBACK(ts_canvas_zoom_to_pixels), canvas);
    g_signal_connect_swapped(fit, "clicked", G_CALLBACK(ts_canvas_zoom_to_fit), canvas);
}

void ts_view_bar_init(TsViewBar *bar, TsCanvas *canvas, TsListener changed)
{
    *bar = (TsViewBar){gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0), .changed = changed};
    bar->split = add_check_button(bar->widget, _("Split vie_w"),
                                  _("Compare before and after; drag the line between them"));
    g_signal_connect(bar->split, "toggled", G_CALLBACK(toggle_split), canvas);
    for (TsAid aid = 0; aid < TS_AID_COUNT; aid++) {
        bar->aids[aid] = add_check_button(bar->widget, _(aids[aid].label), _(aids[aid].help));
        gtk_widget_set_no_show_all(bar->aids[aid], TRUE);
        g_signal_connect_swapped(bar->aids[aid], "toggled", G_CALLBACK(ts_notify), &bar->changed);
    }
    gtk_widget_show(bar->aids[TS_AID_STRETCH]);
    add_zoom_controls(bar->widget, canvas);
    g_signal_connect_swapped(canvas->widget, "key-press-event", G_CALLBACK(press_key), bar);
}

void ts_view_bar_offer(const TsViewBar *bar, const GArray *steps)
{
    for (TsAid aid = 0; aid < TS_AID_COUNT; aid++)
        gtk_widget_set_visible(bar->aids[aid], aid == TS_AID_STRETCH || ts_aid_step(aid, steps));
}

bool ts_view_bar_is_on(const TsViewBar *bar, TsAid aid)
{
    return gtk_widget_get_visible(bar->aids[aid]) &&
           gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(bar->aids[aid]));
}
