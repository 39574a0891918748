#include "ui/actions.h"

#include "gegl/translation.h"

static void free_listener(void *listener, G_GNUC_UNUSED GClosure *closure)
{
    g_free(listener);
}

static GClosure *closure_new(GCallback callback, TsListener run)
{
    return g_cclosure_new_swap(callback, g_memdup2(&run, sizeof run), free_listener);
}

void ts_connect_listener(void *object, const char *signal, TsListener run)
{
    g_signal_connect_closure(object, signal, closure_new(G_CALLBACK(ts_notify), run), FALSE);
}

static gboolean take_keys(const TsListener *run)
{
    ts_notify(run);
    return TRUE;
}

static gboolean take_keys_outside_text(const TsListener *run, GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    bool is_text = GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) || GTK_IS_LABEL(focus);
    return !is_text && take_keys(run);
}

static void bind_closure(GtkWindow *window, const char *keys, GClosure *closure)
{
    guint key;
    GdkModifierType modifiers;
    gtk_accelerator_parse(keys, &key, &modifiers);
    GtkAccelGroup *group = gtk_accel_group_new();
    gtk_accel_group_connect(group, key, modifiers, 0, closure);
    gtk_window_add_accel_group(window, group);
    g_object_unref(group);
}

void ts_bind_keys(GtkWindow *window, const char *keys, TsListener run)
{
    bind_closure(window, keys, closure_new(G_CALLBACK(take_keys), run));
}

void ts_bind_editing_keys(GtkWindow *window, const char *keys, TsListener run)
{
    bind_closure(window, keys, closure_new(G_CALLBACK(take_keys_outside_text), run));
}

static void press(void *button)
{
    if (gtk_widget_is_sensitive(button) && gtk_widget_is_visible(button))
        gtk_button_clicked(button);
}

static void describe(GtkWidget *widget, TsAction action)
{
    guint key;
    GdkModifierType modifiers;
    gtk_accelerator_parse(action.keys, &key, &modifiers);
    g_autofree char *keys = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *help = g_strdup_printf(_("%s (%s)"), action.help, keys);
    ts_widget_describe(widget, action.name, help);
}

void ts_button_act(GtkWidget *button, GtkWindow *window, TsAction action)
{
    describe(button, action);
    if (action.run.call)
        ts_connect_listener(button, "clicked", action.run);
    ts_bind_keys(window, action.keys, (TsListener){press, button});
}

static void focus(void *widget)
{
    gtk_widget_mnemonic_activate(widget, TRUE);
}

void ts_widget_focus_by_keys(GtkWidget *widget, GtkWindow *window, TsAction action)
{
    describe(widget, action);
    ts_bind_keys(window, action.keys, (TsListener){focus, widget});
}

GtkWidget *ts_menu_button_new(const char *label, GtkWidget *menu)
{
    GtkWidget *arrow = gtk_image_new_from_icon_name("pan-down-symbolic", GTK_ICON_SIZE_BUTTON);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "popup", menu, "label", label, "use-underline", TRUE,
                        "image", arrow, "image-position", GTK_POS_RIGHT, "always-show-image", TRUE,
                        NULL);
}
