#include "ui/widgets.h"

enum { NOTICE_LINES = 4 };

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

GtkWidget *ts_combo_new(void)
{
    GtkWidget *combo = g_object_new(GTK_TYPE_COMBO_BOX_TEXT, "popup-fixed-width", FALSE, NULL);
    g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(combo));
    g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    return combo;
}

GtkWidget *ts_notice_new(void)
{
    GtkWidget *notice = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    GtkWidget *text = ts_wrapping_label_new(NULL);
    g_object_set(text, "width-chars", 20, "max-width-chars", 20, "ellipsize", PANGO_ELLIPSIZE_END,
                 "lines", NOTICE_LINES, NULL);
    atk_object_set_role(gtk_widget_get_accessible(text), ATK_ROLE_ALERT);
    ts_box_add(notice,
               g_object_new(GTK_TYPE_IMAGE, "pixel-size", 16, "valign", GTK_ALIGN_START, NULL));
    gtk_box_pack_start(GTK_BOX(notice), text, TRUE, TRUE, 0);
    gtk_widget_show_all(notice);
    g_object_set(notice, "no-show-all", TRUE, "visible", FALSE, NULL);
    return notice;
}

static void show_notice(GtkWidget *notice, const char *icon, const char *text)
{
    /* A long message may end in mid-character. Pango counts the lines of each paragraph apart. */
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(text ? text : "", -1), "\r\n", ' ');
    g_autoptr(GList) parts = gtk_container_get_children(GTK_CONTAINER(notice));
    g_object_set(parts->data, "icon-name", icon, NULL);
    g_object_set(parts->next->data, "label", line, "tooltip-text", line, NULL);
    gtk_widget_set_visible(notice, text != NULL);
}

void ts_notice_warn(GtkWidget *notice, const char *text)
{
    show_notice(notice, GIMP_ICON_DIALOG_WARNING, text);
}

void ts_notice_inform(GtkWidget *notice, const char *text)
{
    show_notice(notice, GIMP_ICON_DIALOG_INFORMATION, text);
}

static void fade(GtkWidget *widget)
{
    gtk_widget_set_opacity(widget, gtk_widget_get_sensitive(widget) ? 1 : 0.4);
}

void ts_widget_fade_when_insensitive(GtkWidget *widget)
{
    g_signal_connect(widget, "notify::sensitive", G_CALLBACK(fade), NULL);
}

void ts_box_add(GtkWidget *box, GtkWidget *child)
{
    gtk_box_pack_start(GTK_BOX(box), child, FALSE, TRUE, 0);
}
