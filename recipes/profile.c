#include "recipes/profile.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "os/files.h"
#include "recipes/text_file.h"

static char *profile;
static char *(*find_profile)(void);

void ts_presets_use_profile(const char *folder)
{
    find_profile = NULL;
    g_set_str(&profile, folder);
}

void ts_presets_find_profile_by(char *(*find)(void))
{
    find_profile = find;
}

static char *path_of(const char *name)
{
    if (find_profile) {
        g_autofree char *found = find_profile();
        ts_presets_use_profile(found);
    }
    return profile ? g_build_filename(profile, name, NULL) : NULL;
}

TsPresetFile *ts_profile_read(void)
{
    g_autofree char *path = path_of(TS_PRESET_FILE_NAME);
    g_autoptr(GError) error = NULL;
    GString *bytes = g_string_new(NULL);
    bool is_read = !path || ts_text_file_read(path, bytes, &error);
    TsPresetFile *file = ts_preset_file_new(path, bytes);
    file->trouble = is_read ? NULL : g_strdup(error->message);
    return file;
}

/* On a file of its own, since the other is replaced. It ends with its holder, even a killed one. */
int ts_profile_lock(GError **error)
{
    g_autofree char *path = path_of(".tessera-presets.lock");
    int lock = path ? ts_file_lock(path) : -1;
    if (lock >= 0)
        return lock;
    ts_refuse(error, "cannot write to GIMP's profile: %s",
              path ? g_strerror(errno) : "there is none");
    return -1;
}
