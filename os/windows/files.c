#include "os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <io.h>
#include <shlobj.h>
#include <stdlib.h>
#include <windows.h>

#include "os/windows/text.h"

const char ts_program_suffix[] = ".exe", ts_module_suffix[] = ".dll";

/* GLib's folder for settings is the local one, and GIMP's the roaming one. */
char *ts_settings_home(void)
{
    wchar_t folder[MAX_PATH] = L"";
    SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, SHGFP_TYPE_CURRENT, folder);
    return ts_narrowed(folder);
}

/* Each drive has a current folder, to which C:name is relative. */
char *ts_path_absolute(const char *path)
{
    g_autofree wchar_t *wide = ts_widened(path), *full = _wfullpath(NULL, wide, 0);
    char *absolute = full ? ts_narrowed(full) : NULL;
    return absolute ? absolute : g_strdup(path);
}

static bool set_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    default:
        errno = EACCES;
    }
    return false;
}

/* Of a file or a folder, for questions alone, so that it hinders nobody. */
static HANDLE look_at(const char *path)
{
    g_autofree wchar_t *wide = ts_widened(path);
    return CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

/* The form that people and GIO know. */
static char *without_prefix(const char *final)
{
    if (g_str_has_prefix(final, "\\\\?\\UNC\\"))
        return g_strconcat("\\", final + strlen("\\\\?\\UNC"), NULL);
    return g_strdup(final + strlen("\\\\?\\"));
}

char *ts_path_real(const char *path)
{
    HANDLE file = look_at(path);
    if (file == INVALID_HANDLE_VALUE) {
        set_errno();
        return NULL;
    }
    g_autofree wchar_t *wide = g_new0(wchar_t, TS_LONGEST_PATH);
    GetFinalPathNameByHandleW(file, wide, TS_LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    g_autofree char *final = ts_narrowed(wide);
    /* RAM disks and the like do not tell. */
    return final && *final ? without_prefix(final) : ts_path_absolute(path);
}

char *ts_path_key(const char *path)
{
    g_autofree wchar_t *wide = ts_widened(path);
    return g_strdelimit(ts_narrowed(CharUpperW(wide)), "/", '\\');
}

/* In the last part of the path, as cmd's own commands do. */
static void add_matches(GPtrArray *paths, const char *word)
{
    g_autofree char *folder = g_path_get_dirname(word), *last = g_path_get_basename(word);
    g_autofree char *pattern = ts_path_key(last);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *key = ts_path_key(name);
        if (*name != '.' && g_pattern_match_simple(pattern, key))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort_values(names, (GCompareFunc)strcmp);
    int folder_length = (int)(g_strrstr(word, last) - word);
    for (guint index = 0; index < names->len; index++)
        g_ptr_array_add(
            paths, g_strdup_printf("%.*s%s", folder_length, word, (char *)names->pdata[index]));
}

char **ts_paths_from_shell(char **words)
{
    GPtrArray *paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; *words; words++) {
        guint before = paths->len;
        if (strpbrk(*words, "*?"))
            add_matches(paths, *words);
        if (paths->len == before)
            g_ptr_array_add(paths, g_strdup(*words));
    }
    return (char **)g_ptr_array_free(paths, FALSE);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    HANDLE file = look_at(path);
    bool is_known = file != INVALID_HANDLE_VALUE && GetFileInformationByHandle(file, facts);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return is_known;
}

bool ts_paths_are_one_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

bool ts_file_claim_name(const char *path, const char *name)
{
    g_autofree wchar_t *from = ts_widened(path), *to = ts_widened(name);
    return MoveFileExW(from, to, 0) || set_errno();
}

int ts_file_lock(const char *path)
{
    g_autofd int file = g_open(path, O_RDWR | O_CREAT | O_NOINHERIT, 0666);
    if (file < 0)
        return -1;
    HANDLE handle = (HANDLE)_get_osfhandle(file); /* NOLINT: so Windows has it */
    bool is_locked =
        LockFileEx(handle, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0}) || set_errno();
    return is_locked ? g_steal_fd(&file) : -1;
}
