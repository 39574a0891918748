#include "ui/control.h"

#include "gegl/translation.h"
#include "ui/map_control.h"
#include "ui/slider.h"
#include "ui/text_control.h"

static GtkWidget *choices_new(const TsParam *param, TsListener *changed)
{
    GtkWidget *combo = ts_combo_new();
    for (const TsChoice *choice = param->choices; choice->key; choice++)
        gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), _(choice->label));
    g_signal_connect_swapped(combo, "changed", G_CALLBACK(ts_notify), changed);
    return combo;
}

static GtkWidget *check_button_new(const TsParam *param, TsListener *changed)
{
    GtkWidget *button = gtk_check_button_new_with_mnemonic(_(param->label));
    ts_widget_describe(button, _(param->label), _(param->help));
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(ts_notify), changed);
    return button;
}

static GtkWidget *number_new(const TsParam *param, TsListener *changed)
{
    GtkWidget *slider = ts_slider_new(param);
    g_signal_connect_swapped(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(slider)),
                             "value-changed", G_CALLBACK(ts_notify), changed);
    return slider;
}

static TsControl alone(const TsParam *param, GtkWidget *holder)
{
    return (TsControl){param, holder, holder};
}

static TsControl labelled(const TsParam *param, GtkWidget *holder, GtkSizeGroup *labels)
{
    ts_widget_describe(holder, _(param->label), _(param->help));
    return (TsControl){param, ts_labelled_row_new(_(param->label), holder, labels), holder};
}

TsControl ts_control_new(const TsParam *param, const GArray *maps, GtkSizeGroup *labels,
                         TsListener *changed)
{
    switch (param->type) {
    case TS_PARAM_CHOICE:
        return labelled(param, choices_new(param, changed), labels);
    case TS_PARAM_MAP:
        return labelled(param, ts_map_control_new(maps, changed), labels);
    case TS_PARAM_BOOL:
        return alone(param, check_button_new(param, changed));
    case TS_PARAM_TEXT:
        return alone(param, ts_text_control_new(param, changed));
    default:
        return alone(param, number_new(param, changed));
    }
}

GtkAdjustment *ts_control_adjustment(const TsControl *number)
{
    return gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(number->holder));
}

TsValue ts_control_get(const TsControl *control)
{
    GtkWidget *holder = control->holder;
    switch (control->param->type) {
    case TS_PARAM_CHOICE:
        return (TsValue){gtk_combo_box_get_active(GTK_COMBO_BOX(holder))};
    case TS_PARAM_MAP:
        return ts_map_control_get(holder);
    case TS_PARAM_BOOL:
        return (TsValue){gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(holder))};
    case TS_PARAM_TEXT:
        return (TsValue){.text = ts_text_control_get(holder)};
    default:
        return (TsValue){gtk_spin_button_get_value(GTK_SPIN_BUTTON(holder))};
    }
}

void ts_control_set(const TsControl *control, TsValue value)
{
    switch (control->param->type) {
    case TS_PARAM_CHOICE:
    case TS_PARAM_BOOL:
        g_object_set(control->holder, "active", (int)value.number, NULL);
        break;
    case TS_PARAM_MAP:
        ts_map_control_set(control->holder, value);
        break;
    case TS_PARAM_TEXT:
        ts_text_control_set(control->holder, value.text);
        break;
    default:
        ts_slider_set(control->holder, value.number);
    }
}
