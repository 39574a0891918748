#include "ui/text_control.h"

#include "gegl/translation.h"
#include "ui/kernel_reading.h"

enum { HEIGHT = 110 };

static const char KEY[] = "tessera-text";

typedef struct {
    GtkTextBuffer *buffer;
    char *text; /* a buffer only hands out copies, so one is kept to lend */
    GtkWidget *problem, *reading;
} TextControl;

static TextControl *state_of(GtkWidget *control)
{
    return g_object_get_data(G_OBJECT(control), KEY);
}

static void free_state(void *data)
{
    TextControl *state = data;
    g_free(state->text);
    g_free(state);
}

static void keep_text(TextControl *state)
{
    g_free(state->text);
    g_object_get(state->buffer, "text", &state->text, NULL);
}

GtkWidget *ts_text_control_new(const TsParam *param, TsListener *changed)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "monospace", TRUE, "accepts-tab", FALSE,
                                   "left-margin", TS_SPACING, "top-margin", TS_SPACING, NULL);
    ts_widget_describe(view, _(param->label), _(param->help));
    TextControl *state = g_new(TextControl, 1);
    *state = (TextControl){gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), NULL, ts_notice_new()};
    state->reading = ts_kernel_reading_new(state->buffer);
    g_signal_connect_swapped(state->buffer, "changed", G_CALLBACK(keep_text), state);
    g_signal_connect_swapped(state->buffer, "changed", G_CALLBACK(ts_notify), changed);

    GtkWidget *control = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING / 2);
    g_object_set_data_full(G_OBJECT(control), KEY, state, free_state);
    ts_box_add(control, g_object_new(GTK_TYPE_LABEL, "label", _(param->label), "use-underline",
                                     TRUE, "xalign", 0.0, "mnemonic-widget", view, NULL));
    ts_box_add(control, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "shadow-type", GTK_SHADOW_IN,
                                     "height-request", HEIGHT, "child", view, NULL));
    ts_box_add(control, state->reading);
    ts_box_add(control, state->problem);
    return control;
}

const char *ts_text_control_get(GtkWidget *control)
{
    return state_of(control)->text;
}

void ts_text_control_set(GtkWidget *control, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    gtk_text_buffer_set_text(state_of(control)->buffer, valid, -1);
}

void ts_text_control_explain(GtkWidget *control, const TsSettings *settings)
{
    TsError error;
    ts_kernel_reading_show(state_of(control)->reading, settings);
    ts_notice_warn(state_of(control)->problem,
                   ts_settings_check(settings, &error) ? NULL : error.message);
}
