#include "bin/find_profile.h"

#include <gio/gio.h>
#include <string.h>

#include "batch/find_gimp.h"
#include "os/child.h"
#include "os/files.h"
#include "recipes/profile.h"

/* The 2 of 3.2.6, in whichever language GIMP says it; or -1. */
static int minor_version_of(GStrv gimp)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)gimp);
    g_strv_builder_add(words, "--version");
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_autofree char *answer = ts_output_of((const char *const *)command);
    const char *version = answer ? strstr(answer, " 3.") : NULL;
    return version ? (int)g_ascii_strtoll(version + strlen(" 3."), NULL, 10) : -1;
}

/* A version that has not yet been started will take over the settings of the one before. */
static char *profile_in(const char *config_home, int minor)
{
    for (minor += minor % 2; minor >= 0; minor -= 2) { /* 3.1 is the trial of 3.2 */
        g_autofree char *folder = g_strdup_printf("%s/GIMP/3.%d", config_home, minor);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static char *profile_in_home(const char *config_home, int minor)
{
    g_autofree char *folder = g_build_filename(g_get_home_dir(), config_home, NULL);
    return profile_in(folder, minor);
}

static bool has_presets(const char *profile)
{
    g_autofree char *path = profile ? g_build_filename(profile, TS_PRESET_FILE_NAME, NULL) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The Flatpak shares the usual folder, unless its user has taken that permission away. */
static char *profile_of_flatpak(int minor)
{
    g_autofree char *shared = profile_in(g_get_user_config_dir(), minor);
    return has_presets(shared) ? g_steal_pointer(&shared)
                               : profile_in_home(".var/app/org.gimp.GIMP/config", minor);
}

char *ts_find_profile(void)
{
    const char *chosen = g_getenv("GIMP3_DIRECTORY");
    if (chosen)
        return g_canonicalize_filename(chosen, g_get_home_dir());
    g_auto(GStrv) gimp = ts_find_gimp(NULL);
    int minor = gimp ? minor_version_of(gimp) : -1;
    if (minor < 0)
        return NULL;
    if (g_str_equal(*gimp, "flatpak"))
        return profile_of_flatpak(minor);
    if (strstr(*gimp, "/snap/bin/"))
        return profile_in_home(minor == 0 ? "snap/gimp/current/.config" : ".config", minor);
    g_autofree char *settings_home = ts_settings_home();
    return profile_in(settings_home, minor);
}
