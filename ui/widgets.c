#include "ui/widgets.h"

void ts_notify(const TsListener *listener)
{
    listener->call(listener->owner);
}

void ts_widget_describe(GtkWidget *widget, const char *label, const char *help)
{
    g_autofree char *name = gimp_strip_uline(label);
    atk_object_set_name(gtk_widget_get_accessible(widget), name);
    gimp_help_set_help_data(widget, help, NULL);
}

GtkWidget *ts_wrapping_label_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE,
                        "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 36, "max-width-chars", 36,
                        NULL);
}

GtkWidget *ts_labelled_row_new(const char *label, GtkWidget *widget, GtkSizeGroup *labels)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    GtkWidget *caption = g_object_new(GTK_TYPE_LABEL, "label", label, "use-underline", TRUE,
                                      "xalign", 0.0, "mnemonic-widget", widget, NULL);
    gtk_size_group_add_widget(labels, caption);
    ts_box_add(row, caption);
    gtk_box_pack_start(GTK_BOX(row), widget, TRUE, TRUE, 0);
    return row;
}

void ts_box_add(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, FALSE, TRUE, 0);
}
