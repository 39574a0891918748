#include "ui/help.h"

#include "gegl/translation.h"

static char *page_under(const char *data_folder, const char *page)
{
    g_autofree char *path = g_strdup_printf("%s/tessera/manual/docs/%s.html", data_folder, page);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_filename_to_uri(path, NULL, NULL) : NULL;
}

/* The same binaries serve a user's installation and the system's, so no folder is built in. */
static char *find_page(const char *page)
{
    char *uri = page_under(g_get_user_data_dir(), page);
    for (const char *const *folder = g_get_system_data_dirs(); !uri && *folder; folder++)
        uri = page_under(*folder, page);
    return uri;
}

static void complain(GtkWindow *parent, const char *detail)
{
    GtkWidget *message = gtk_message_dialog_new(
        parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_ERROR,
        GTK_BUTTONS_CLOSE, "%s", _("The manual cannot be shown"));
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(message), "%s", detail);
    g_signal_connect(message, "response", G_CALLBACK(gtk_widget_destroy), NULL);
    gtk_widget_show(message);
}

static void open_at(const char *page, const char *anchor, GtkWindow *parent)
{
    g_autofree char *file = find_page(page);
    if (!file) {
        complain(parent, _("It is not installed. Install Tessera again to get it."));
        return;
    }
    g_autofree char *uri = g_strjoin("#", file, anchor, NULL);
    g_autoptr(GError) error = NULL;
    if (!gtk_show_uri_on_window(parent, uri, GDK_CURRENT_TIME, &error)) {
        g_autofree char *detail =
            g_strdup_printf(_("No browser opened %s: %s"), uri, error->message);
        complain(parent, detail);
    }
}

void ts_help_open(const char *filter_name, GtkWindow *parent)
{
    open_at("filters", filter_name, parent);
}

void ts_help_open_page(const char *page, GtkWindow *parent)
{
    open_at(page, NULL, parent);
}
