#include "ui/control.h"

#include <math.h>

#include "gegl/translation.h"

enum { EDITOR_HEIGHT = 110 };

static const char TEXT_KEY[] = "tessera-text";

/* Enough for the smallest value, a thousandth or so of the slider, and a coefficient like 1/16. */
static int digits_for(const TsParam *param)
{
    if (param->type == TS_PARAM_INT)
        return 0;
    if (param->is_angle)
        return 1;
    int digits = param->min < 0 ? 4 : param->slider_max - param->slider_min <= 2 ? 3 : 2;
    return param->min > 0 ? MAX(digits, (int)ceil(-log10(param->min) - 1e-9)) : digits;
}

static TsControl slider_new(const TsParam *param)
{
    double span = param->slider_max - param->slider_min;
    double step = param->type == TS_PARAM_INT || param->is_angle ? 1
                  : span > 2                                     ? 0.1
                  : span > 0.2                                   ? 0.01
                                                                 : 0.001;
    GtkAdjustment *adjustment =
        gtk_adjustment_new(param->initial.number, param->min, param->max, step, 10 * step, 0);
    GtkWidget *slider = gimp_spin_scale_new(adjustment, _(param->label), digits_for(param));
    gimp_spin_scale_set_scale_limits(GIMP_SPIN_SCALE(slider), param->slider_min, param->slider_max);
    /* Small sizes are the common ones, so they get more of the slider. */
    gimp_spin_scale_set_gamma(GIMP_SPIN_SCALE(slider), param->in_pixels ? 2 : 1);

    g_autofree char *help =
        g_strdup_printf(param->in_pixels ? _("%s (%g to %g pixels)") : _("%s (%g to %g)"),
                        _(param->help), param->min, param->max);
    ts_widget_describe(slider, _(param->label), help);
    return (TsControl){param, slider, G_OBJECT(adjustment)};
}

static TsControl combo_new(const TsParam *param, GtkSizeGroup *labels)
{
    GtkWidget *combo = gtk_combo_box_text_new();
    for (const TsChoice *choice = param->choices; choice->key; choice++)
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), _(choice->label));
    ts_widget_describe(combo, _(param->label), _(param->help));
    return (TsControl){param, ts_labelled_row_new(_(param->label), combo, labels), G_OBJECT(combo)};
}

/* libgimpui's own chooser asks GIMP at every change, while the preview may be reading tiles. */
static TsControl map_chooser_new(const TsParam *param, const GArray *maps, GtkSizeGroup *labels)
{
    GtkWidget *combo = gtk_combo_box_text_new();
    gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), "0", _("(none)"));
    for (guint index = 0; index < maps->len; index++) {
        const TsMapOffer *map = &g_array_index(maps, TsMapOffer, index);
        g_autofree char *id = g_strdup_printf("%d", map->id);
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), id, map->name);
    }
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(combo));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
    ts_widget_describe(combo, _(param->label), _(param->help));
    return (TsControl){param, ts_labelled_row_new(_(param->label), combo, labels), G_OBJECT(combo)};
}

static TsControl check_button_new(const TsParam *param)
{
    GtkWidget *button = gtk_check_button_new_with_mnemonic(_(param->label));
    ts_widget_describe(button, _(param->label), _(param->help));
    return (TsControl){param, button, G_OBJECT(button)};
}

/* A GtkTextBuffer only hands out copies, so one is kept for ts_control_get to lend. */
static void keep_text(GObject *buffer)
{
    char *text;
    g_object_get(buffer, "text", &text, NULL);
    g_object_set_data_full(buffer, TEXT_KEY, text, g_free);
}

static TsControl editor_new(const TsParam *param)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "monospace", TRUE, "accepts-tab", FALSE,
                                   "left-margin", TS_SPACING, "top-margin", TS_SPACING, NULL);
    ts_widget_describe(view, _(param->label), _(param->help));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    g_signal_connect(buffer, "changed", G_CALLBACK(keep_text), NULL);

    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING / 2);
    ts_box_add(row, g_object_new(GTK_TYPE_LABEL, "label", _(param->label), "use-underline", TRUE,
                                 "xalign", 0.0, "mnemonic-widget", view, NULL));
    ts_box_add(row, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "shadow-type", GTK_SHADOW_IN,
                                 "height-request", EDITOR_HEIGHT, "child", view, NULL));
    return (TsControl){param, row, G_OBJECT(buffer)};
}

static TsControl reporting(TsControl control, const char *signal, TsListener *changed)
{
    g_signal_connect_swapped(control.holder, signal, G_CALLBACK(ts_notify), changed);
    return control;
}

TsControl ts_control_new(const TsParam *param, const TsSubject *subject, GtkSizeGroup *labels,
                         TsListener *changed)
{
    switch (param->type) {
    case TS_PARAM_CHOICE:
        return reporting(combo_new(param, labels), "changed", changed);
    case TS_PARAM_MAP:
        return reporting(map_chooser_new(param, subject->maps, labels), "changed", changed);
    case TS_PARAM_BOOL:
        return reporting(check_button_new(param), "toggled", changed);
    case TS_PARAM_TEXT:
        return reporting(editor_new(param), "changed", changed);
    default:
        return reporting(slider_new(param), "value-changed", changed);
    }
}

TsValue ts_control_get(const TsControl *control)
{
    GObject *holder = control->holder;
    switch (control->param->type) {
    case TS_PARAM_CHOICE:
        return (TsValue){gtk_combo_box_get_active(GTK_COMBO_BOX(holder))};
    case TS_PARAM_MAP:
        return (TsValue){g_ascii_strtod(gtk_combo_box_get_active_id(GTK_COMBO_BOX(holder)), NULL)};
    case TS_PARAM_BOOL:
        return (TsValue){gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(holder))};
    case TS_PARAM_TEXT:
        return (TsValue){.text = g_object_get_data(holder, TEXT_KEY)};
    case TS_PARAM_INT:
        return (TsValue){round(gtk_adjustment_get_value(GTK_ADJUSTMENT(holder)))};
    default:
        return (TsValue){gtk_adjustment_get_value(GTK_ADJUSTMENT(holder))};
    }
}

void ts_control_set(const TsControl *control, TsValue value)
{
    switch (control->param->type) {
    case TS_PARAM_CHOICE:
    case TS_PARAM_BOOL:
        g_object_set(control->holder, "active", (int)value.number, NULL);
        break;
    case TS_PARAM_MAP: {
        g_autofree char *id = g_strdup_printf("%d", (int)value.number);
        if (!gtk_combo_box_set_active_id(GTK_COMBO_BOX(control->holder), id))
            gtk_combo_box_set_active(GTK_COMBO_BOX(control->holder), 0);
        break;
    }
    case TS_PARAM_TEXT:
        gtk_text_buffer_set_text(GTK_TEXT_BUFFER(control->holder), value.text ? value.text : "",
                                 -1);
        break;
    default:
        gtk_adjustment_set_value(GTK_ADJUSTMENT(control->holder), value.number);
    }
}
