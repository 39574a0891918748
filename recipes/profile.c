#include "recipes/profile.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>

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

static bool check_size(const char *path, gsize size, GError **error)
{
    return size <= TS_MAX_PRESET_FILE_BYTES ||
           ts_refuse(error, "%s may have at most %d bytes", path, TS_MAX_PRESET_FILE_BYTES);
}

static bool read_bytes(const char *path, GString *bytes, GError **error)
{
    GStatBuf facts;
    /* A link that leads nowhere is no missing file: its disk may come back. */
    if (!path || (g_lstat(path, &facts) != 0 && errno == ENOENT))
        return true;
    if (g_stat(path, &facts) != 0)
        return ts_refuse(error, "cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return ts_refuse(error, "cannot read %s: it is not a regular file", path);
    g_autofree char *contents = NULL;
    gsize size;
    if (!check_size(path, facts.st_size, error) ||
        !g_file_get_contents(path, &contents, &size, error))
        return false;
    if (g_str_has_prefix(contents, "\xff\xfe") || g_str_has_prefix(contents, "\xfe\xff"))
        return ts_refuse(error, "cannot read %s: it is in UTF-16; save it as UTF-8", path);
    g_string_append_len(bytes, contents, (gssize)size);
    return true;
}

TsPresetFile *ts_profile_read(void)
{
    g_autofree char *path = path_of(TS_PRESET_FILE_NAME);
    g_autoptr(GError) error = NULL;
    GString *bytes = g_string_new(NULL);
    bool is_read = read_bytes(path, bytes, &error);
    TsPresetFile *file = ts_preset_file_new(path, bytes);
    file->trouble = is_read ? NULL : g_strdup(error->message);
    return file;
}

/* On a file of its own, since the other is replaced. It ends with its holder, even a killed one. */
int ts_profile_lock(GError **error)
{
    g_autofree char *path = path_of(".tessera-presets.lock");
    g_autofd int lock = path ? g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (lock >= 0 && flock(lock, LOCK_EX) == 0)
        return g_steal_fd(&lock);
    ts_refuse(error, "cannot write to GIMP's profile: %s",
              path ? g_strerror(errno) : "there is none");
    return -1;
}

bool ts_profile_write(const TsPresetFile *file, GError **error)
{
    if (!check_size(file->path, file->bytes->len, error))
        return false;
    g_autofree char *target = realpath(file->path, NULL); /* so that a link stays one */
    GStatBuf old = {.st_mode = 0666};
    if (target && (g_stat(target, &old) != 0 || g_access(target, W_OK) != 0))
        return ts_refuse(error, "cannot write %s: %s", file->path, g_strerror(errno));
    return g_file_set_contents_full(target ? target : file->path, file->bytes->str,
                                    (gssize)file->bytes->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)(old.st_mode & 0777), error);
}
