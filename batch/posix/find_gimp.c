#include "batch/find_gimp.h"

#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>

#include "batch/console_names.h"
#include "recipes/refusal.h"

#define FLATPAK_ID "org.gimp.GIMP"

/* The plain name is a link to one with the version, which saves starting GIMP to ask. */
static bool is_gimp_2(const char *path)
{
    g_autofree char *target = realpath(path, NULL);
    return target && strstr(strrchr(target, '/'), "-2.");
}

static GStrv find_on_path(const char *name, const char *option)
{
    g_autofree char *path = g_find_program_in_path(name);
    return path && !is_gimp_2(path) ? g_strdupv((char *[]){path, (char *)option, NULL}) : NULL;
}

static GStrv find_console(void)
{
    static const char *const names[] = {"gimp-console", TS_CONSOLE_NAMES};
    GStrv words = NULL;
    for (size_t index = 0; !words && index < G_N_ELEMENTS(names); index++)
        words = find_on_path(names[index], NULL);
    return words;
}

static GStrv find_flatpak(void)
{
    g_autoptr(GSubprocess) query =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                         NULL, "flatpak", "info", FLATPAK_ID, NULL);
    if (!query || !g_subprocess_wait_check(query, NULL, NULL))
        return NULL;
    return g_strdupv((char *[]){"flatpak", "run", "--command=gimp-console", FLATPAK_ID, NULL});
}

GStrv ts_find_gimp(GError **error)
{
    GStrv words = find_console();
    if (!words)
        words = find_flatpak();
    /* The Snap and the AppImage offer no console. */
    if (!words)
        words = find_on_path("gimp", "--no-interface");
    if (!words)
        ts_refuse(error,
                  "found no gimp-console or gimp of version 3 on the PATH, and no " FLATPAK_ID
                  " in Flatpak: install GIMP 3");
    return words;
}
