#include "batch/find_gimp.h"

#include <windows.h>

#include "batch/console_names.h"
#include "recipes/refusal.h"

/* This process runs on the libraries of a GIMP: the one that started it, or that it found. */
GStrv ts_find_gimp(GError **error)
{
    g_autofree char *top = g_win32_get_package_installation_directory_of_module(
        GetModuleHandleW(L"libglib-2.0-0.dll"));
    for (const char *const *name = (const char *[]){TS_CONSOLE_NAMES, NULL}; *name; name++) {
        g_autofree char *path = g_strdup_printf("%s\\bin\\%s.exe", top, *name);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_strdupv((char *[]){path, NULL});
    }
    ts_refuse(error, "found no gimp-console in %s\\bin: install GIMP 3 again", top);
    return NULL;
}
