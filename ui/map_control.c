#include "ui/map_control.h"

#include "gegl/translation.h"
#include "ui/subject.h"

/* libgimpui's own chooser asks GIMP at every change, while the preview may be reading tiles. */
static GtkWidget *drawable_chooser_new(const GArray *maps)
{
    GtkWidget *combo = ts_combo_new();
    gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), "0", _("(none)"));
    for (guint index = 0; index < maps->len; index++) {
        const TsMapOffer *map = &g_array_index(maps, TsMapOffer, index);
        g_autofree char *id = g_strdup_printf("%d", map->id);
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), id, map->name);
    }
    gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
    return combo;
}

static void browse(GtkEntry *entry)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(entry)));
    g_autoptr(GObject) chooser = G_OBJECT(gtk_file_chooser_native_new(
        _("Choose a Map"), window, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL));
    if (gtk_native_dialog_run(GTK_NATIVE_DIALOG(chooser)) != GTK_RESPONSE_ACCEPT)
        return;
    g_autofree char *path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(chooser));
    ts_map_control_set(GTK_WIDGET(entry), (TsValue){.text = path});
}

static GtkWidget *file_entry_new(void)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 1, "secondary-icon-name",
                                    GIMP_ICON_DOCUMENT_OPEN, "secondary-icon-tooltip-text",
                                    _("Choose a Map"), NULL);
    g_signal_connect(entry, "icon-release", G_CALLBACK(browse), NULL);
    return entry;
}

GtkWidget *ts_map_control_new(const GArray *maps, TsListener *changed)
{
    GtkWidget *control = maps ? drawable_chooser_new(maps) : file_entry_new();
    g_signal_connect_swapped(control, "changed", G_CALLBACK(ts_notify), changed);
    return control;
}

TsValue ts_map_control_get(GtkWidget *control)
{
    if (GTK_IS_ENTRY(control))
        return (TsValue){.text = gtk_entry_get_text(GTK_ENTRY(control))};
    return (TsValue){g_ascii_strtod(gtk_combo_box_get_active_id(GTK_COMBO_BOX(control)), NULL), ""};
}

void ts_map_control_set(GtkWidget *control, TsValue map)
{
    g_autofree char *id = g_strdup_printf("%d", (int)map.number);
    g_autofree char *name = g_utf8_make_valid(map.text ? map.text : "", -1);
    if (GTK_IS_ENTRY(control))
        gtk_entry_set_text(GTK_ENTRY(control), name);
    else if (!gtk_combo_box_set_active_id(GTK_COMBO_BOX(control), id))
        gtk_combo_box_set_active(GTK_COMBO_BOX(control), 0);
}
