#include "recipes/text_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "os/files.h"

static bool check_size(const char *path, gsize size, GError **error)
{
    return size <= TS_MAX_TEXT_FILE_BYTES ||
           ts_refuse(error, "%s may have at most %d bytes", path, TS_MAX_TEXT_FILE_BYTES);
}

bool ts_text_file_read(const char *path, GString *bytes, GError **error)
{
    GStatBuf facts;
    /* A link that leads nowhere is no missing file: its disk may come back. */
    if (g_lstat(path, &facts) != 0 && errno == ENOENT)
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

bool ts_text_file_replace(const char *path, const GString *bytes, GError **error)
{
    if (!check_size(path, bytes->len, error))
        return false;
    g_autofree char *target = ts_path_real(path), *folder = g_path_get_dirname(path);
    GStatBuf old = {.st_mode = 0666};
    if (target ? g_stat(target, &old) != 0 || g_access(target, W_OK) != 0
               : g_mkdir_with_parents(folder, 0777) != 0)
        return ts_refuse(error, "cannot write %s: %s", path, g_strerror(errno));
    return g_file_set_contents_full(target ? target : path, bytes->str, (gssize)bytes->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)(old.st_mode & 0777), error);
}
