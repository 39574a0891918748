/* The command needs GLib, which only GIMP's folder has. So this program, which needs nothing, finds
 * that folder and then loads the rest. Its manifest makes all texts UTF-8. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "batch/console_names.h"
#include "bin/command.h"

#define UNINSTALL_KEY "Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\GIMP-3_is1"
#define COMMAND_LIBRARY "tessera-command.dll"

enum { PATH_BYTES = 4 * MAX_PATH };

/* `folders` are separated by semicolons. */
static bool find_among(const char *folders, char found[PATH_BYTES])
{
    for (const char *const *name = (const char *[]){TS_CONSOLE_NAMES, NULL}; *name; name++) {
        char file[MAX_PATH];
        snprintf(file, sizeof file, "%s.exe", *name);
        DWORD length = folders ? SearchPathA(folders, file, NULL, PATH_BYTES, found, NULL) : 0;
        if (length > 0 && length < PATH_BYTES) {
            *strrchr(found, '\\') = '\0';
            return true;
        }
    }
    return false;
}

static bool find_installed(HKEY owner, char found[PATH_BYTES])
{
    char folder[PATH_BYTES];
    DWORD size = sizeof folder - strlen("\\bin");
    return RegGetValueA(owner, UNINSTALL_KEY, "InstallLocation", RRF_RT_REG_SZ, NULL, folder,
                        &size) == ERROR_SUCCESS &&
           strcat_s(folder, sizeof folder, "\\bin") == 0 && find_among(folder, found);
}

static int run(int argc, char **argv)
{
    char folder[PATH_BYTES];
    if (!find_among(getenv("PATH"), folder) && !find_installed(HKEY_CURRENT_USER, folder) &&
        !find_installed(HKEY_LOCAL_MACHINE, folder)) {
        fputs("tessera: found no GIMP 3: install it, or add its folder bin to the PATH\n", stderr);
        return EXIT_FAILURE;
    }
    SetDllDirectoryA(folder);
    HMODULE library = LoadLibraryExA(COMMAND_LIBRARY, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    __typeof__(ts_command_run) *command =
        library ? (void *)GetProcAddress(library, "ts_command_run") : NULL;
    if (command)
        return command(argc, argv);
    fprintf(stderr,
            "tessera: " COMMAND_LIBRARY " is not beside this program, or does not work with the "
            "GIMP in %s (error %lu)\n",
            folder, GetLastError());
    return EXIT_FAILURE;
}

static UINT users_code_page;

/* The console outlives this program. */
static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

int main(int argc, char **argv)
{
    users_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    return run(argc, argv);
}
