#include "gegl/translation.h"

#include <glib.h>
#include <libintl.h>

#define DOMAIN "tessera"

static bool bind_if_translated(const char *data_folder)
{
    g_autofree char *folder = g_build_filename(data_folder, "locale", NULL);
    for (const char *const *language = g_get_language_names(); *language; language++) {
        g_autofree char *path =
            g_build_filename(folder, *language, "LC_MESSAGES", DOMAIN ".mo", NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return bindtextdomain(DOMAIN, folder) != NULL;
    }
    return false;
}

/* The same binaries serve a user's installation and the system's, so no folder is built in. */
static void *bind_domain(G_GNUC_UNUSED void *unused)
{
    bool bound = bind_if_translated(g_get_user_data_dir());
    for (const char *const *folder = g_get_system_data_dirs(); !bound && *folder; folder++)
        bound = bind_if_translated(*folder);
    return bind_textdomain_codeset(DOMAIN, "UTF-8");
}

const char *ts_translate(const char *text)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, bind_domain, NULL);
    return dgettext(DOMAIN, text);
}
