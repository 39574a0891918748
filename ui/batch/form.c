#include "ui/batch/form.h"

#include "batch/file_types.h"
#include "gegl/translation.h"
#include "ui/actions.h"
#include "ui/batch/errand.h"

typedef struct {
    GObject *values;
    GtkWindow *window;
    GtkWidget *widget, *compression, *quality;
    GtkSizeGroup *labels;
} Form;

static GtkWidget *bound(const Form *form, const char *key, GtkWidget *widget, const char *property)
{
    g_object_bind_property(form->values, key, widget, property,
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    return widget;
}

/* `extra` stands at its end. */
static void add_row(const Form *form, const char *label, const char *help, GtkWidget *widget,
                    GtkWidget *extra)
{
    ts_widget_describe(widget, label, help);
    GtkWidget *row = ts_labelled_row_new(label, widget, form->labels);
    if (extra)
        ts_box_add(row, extra);
    ts_box_add(form->widget, row);
}

static void add_switch(const Form *form, const char *key, const char *label, const char *help)
{
    GtkWidget *button = bound(form, key, gtk_check_button_new_with_label(label), "active");
    gimp_help_set_help_data(button, help, NULL);
    ts_box_add(form->widget, ts_labelled_row_new("", button, form->labels));
}

static void browse(void *entry)
{
    g_autoptr(GObject) dialog = G_OBJECT(gtk_file_chooser_native_new(
        _("Choose a Folder"), GTK_WINDOW(gtk_widget_get_toplevel(entry)),
        GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL));
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autofree char *typed = ts_typed_path(gtk_entry_get_text(entry));
    if (typed && g_file_test(typed, G_FILE_TEST_IS_DIR))
        gtk_file_chooser_set_current_folder(chooser, typed);
    if (gtk_native_dialog_run(GTK_NATIVE_DIALOG(dialog)) != GTK_RESPONSE_ACCEPT)
        return;
    /* A name that is no text stays a URI, so that it is not taken for another. */
    g_autoptr(GFile) folder = gtk_file_chooser_get_file(chooser);
    g_autofree char *name = g_file_get_parse_name(folder);
    gtk_entry_set_text(entry, name);
    gtk_editable_set_position(entry, -1);
}

static GtkWidget *browse_button_new(const Form *form, GtkWidget *entry, const char *name,
                                    const char *keys)
{
    GtkWidget *button = gtk_button_new_with_label(_("Browse…"));
    ts_button_act(button, form->window, (TsAction){name, name, keys, {browse, entry}});
    return button;
}

static void add_input(const Form *form)
{
    GtkWidget *entry = bound(form, "folder", gtk_entry_new(), "text");
    add_row(form, _("F_older"), _("The pictures in this folder are filtered"), entry,
            browse_button_new(form, entry, _("Browse for the pictures"), "<Primary>o"));
    add_switch(form, "recursive", _("Include subfolders"),
               _("The results get subfolders of the same names"));
}

static void add_output(const Form *form)
{
    GtkWidget *entry = bound(form, "output", gtk_entry_new(), "text");
    g_autofree char *hint = g_strdup_printf(_("“%s” in that folder"), TS_DEFAULT_FOLDER);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), hint);
    add_row(form, _("_Write to"), _("The folder for the results, which is made if need be"), entry,
            browse_button_new(form, entry, _("Browse for the results"), "<Primary><Shift>o"));
}

/* A remembered choice that it lacks gives way to its first. */
static GtkWidget *bound_combo(const Form *form, const char *key, GtkWidget *combo)
{
    bound(form, key, combo, "active-id");
    if (gtk_combo_box_get_active(GTK_COMBO_BOX(combo)) < 0)
        gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
    return combo;
}

static void add_format(const Form *form)
{
    GtkWidget *combo = ts_combo_new();
    gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), "", _("The same as each picture's"));
    for (const TsFileType *type = ts_file_types; type->extension; type++)
        if (!type->same_as)
            gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), type->extension, type->name);
    add_row(form, _("Format"), _("XCF keeps the picture and each step as layers"),
            bound_combo(form, "format", combo), NULL);
}

static void add_quality(Form *form)
{
    form->compression = ts_combo_new();
    GtkComboBoxText *combo = GTK_COMBO_BOX_TEXT(form->compression);
    gtk_combo_box_text_append(combo, TS_COMPRESSION_AS_INPUT, _("No worse than each picture's"));
    gtk_combo_box_text_append(combo, TS_COMPRESSION_CHOSEN, _("Chosen, from 1 to 100"));
    gtk_combo_box_text_append(combo, TS_COMPRESSION_LOSSLESS, _("Lossless"));
    form->quality = gtk_spin_button_new_with_range(1, TS_MAX_QUALITY, 1);
    ts_widget_describe(form->quality, _("Quality"), _("Higher is truer, and makes larger files"));
    add_row(form, _("Quality"), _("For the formats that can lose detail to save space"),
            bound_combo(form, "compression", form->compression),
            bound(form, "quality", form->quality, "value"));
}

static void grey_out(void *data)
{
    const Form *form = data;
    g_autofree char *format = NULL, *compression = NULL;
    g_object_get(form->values, "format", &format, "compression", &compression, NULL);
    bool matters = ts_format_has_quality(format);
    gtk_widget_set_sensitive(form->compression, matters);
    gtk_widget_set_sensitive(form->quality,
                             matters && g_str_equal(compression, TS_COMPRESSION_CHOSEN));
}

GtkWidget *ts_form_new(GObject *values, GtkWindow *window)
{
    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    Form *form = g_new(Form, 1);
    *form =
        (Form){values, window, gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING), .labels = labels};
    g_object_set_data_full(G_OBJECT(form->widget), "tessera-form", form, g_free);
    add_input(form);
    add_output(form);
    add_format(form);
    add_quality(form);
    add_switch(form, "strict", _("Fail a picture rather than warn"),
               _("Write no file of which something cannot be carried over"));
    add_switch(form, "force", _("Overwrite files that exist"),
               _("Otherwise they are skipped, so that a second run does only the rest"));
    ts_connect_listener(values, "notify", (TsListener){grey_out, form});
    grey_out(form);
    return form->widget;
}
