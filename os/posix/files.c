#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

const char ts_program_suffix[] = "", ts_module_suffix[] = ".so";

char *ts_settings_home(void)
{
    return g_strdup(g_get_user_config_dir());
}

char *ts_path_absolute(const char *path)
{
    g_autofree char *folder = g_get_current_dir();
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

char *ts_path_real(const char *path)
{
    return realpath(path, NULL);
}

char *ts_path_key(const char *path)
{
    return g_strdup(path);
}

char **ts_paths_from_shell(char **words)
{
    return g_strdupv(words);
}

bool ts_paths_are_one_file(const char *a, const char *b)
{
    GStatBuf first, second;
    return g_stat(a, &first) == 0 && g_stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* A link, unlike a rename, fails if another process came first. FAT has no links. */
bool ts_file_claim_name(const char *path, const char *name)
{
    if (link(path, name) == 0)
        return true;
    return errno != EEXIST && !g_file_test(name, G_FILE_TEST_EXISTS) && g_rename(path, name) == 0;
}

int ts_file_lock(const char *path)
{
    g_autofd int file = g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return file >= 0 && flock(file, LOCK_EX) == 0 ? g_steal_fd(&file) : -1;
}
