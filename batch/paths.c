#include "batch/paths.h"

#include <glib.h>
#include <string.h>

#include "os/files.h"

enum { MOST_LINKS = 40 };

/* NOLINTNEXTLINE(misc-no-recursion) */
static char *resolve(const char *path, int *links_left)
{
    char *real = ts_path_real(path);
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (real || g_str_equal(parent, path))
        return real ? real : g_strdup(path);
    if (*path && G_IS_DIR_SEPARATOR(path[strlen(path) - 1])) /* the "parent" of a/b/ is a/b */
        return resolve(parent, links_left);
    g_autofree char *folder = resolve(parent, links_left);
    g_autofree char *place = g_build_filename(folder, name, NULL);
    g_autofree char *target = g_file_read_link(place, NULL);
    if (!target || --*links_left < 0)
        return g_canonicalize_filename(place, NULL);
    g_autofree char *beside = g_build_filename(folder, target, NULL);
    return resolve(g_path_is_absolute(target) ? target : beside, links_left);
}

char *ts_path_resolve(const char *path)
{
    return resolve(path, &(int){MOST_LINKS});
}

bool ts_path_is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return g_str_has_prefix(path, folder) && (!path[length] || G_IS_DIR_SEPARATOR(path[length]) ||
                                              G_IS_DIR_SEPARATOR(folder[length - 1]));
}
