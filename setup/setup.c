/* Windows' install.exe and, built with TS_REMOVES, uninstall.exe. They change only what is the
 * user's own. With /quiet they open no window. The manifest makes all texts UTF-8. */
#include <shlobj.h>
#include <shlwapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include "setup/search_path.h"
#include "setup/trees.h"

#define COMMAND_FOLDER "Programs\\Tessera"

typedef struct {
    TsPath package, roaming, local;
} Folders;

static const bool removes = TS_REMOVES;

static TsPath known_folder(int id)
{
    TsPath folder = {""};
    SHGetFolderPathA(NULL, id, NULL, SHGFP_TYPE_CURRENT, folder.text);
    return folder;
}

static TsPath own_folder(void)
{
    TsPath folder = {""};
    GetModuleFileNameA(NULL, folder.text, sizeof folder.text);
    PathRemoveFileSpecA(folder.text);
    return folder;
}

static bool is_folder(TsPath path)
{
    return PathIsDirectoryA(path.text);
}

static bool mirror(const Folders *folders, const char *part, TsPath place, TsError *error)
{
    TsPath model = ts_path_in(folders->package, part);
    return removes ? ts_tree_remove(&model, &place, error) : ts_tree_copy(&model, &place, error);
}

typedef struct {
    TsPath list[32];
    int count;
} Profiles;

/* A version's folder is never made here: GIMP carries the settings over only if it makes it. */
static void find_profiles(const Folders *folders, Profiles *profiles)
{
    const char *chosen = getenv("GIMP3_DIRECTORY");
    if (chosen) {
        profiles->list[0] = ts_path_in(known_folder(CSIDL_PROFILE), chosen);
        profiles->count = is_folder(profiles->list[0]);
        return;
    }
    TsPath gimp = ts_path_in(folders->roaming, "GIMP");
    for (int minor = 0; minor < (int)ARRAYSIZE(profiles->list); minor++) {
        char version[16];
        snprintf(version, sizeof version, "3.%d", minor);
        profiles->list[profiles->count] = ts_path_in(gimp, version);
        profiles->count += is_folder(profiles->list[profiles->count]);
    }
}

static bool set_up(TsError *error)
{
    Folders folders = {own_folder(), known_folder(CSIDL_APPDATA),
                       known_folder(CSIDL_LOCAL_APPDATA)};
    if (!is_folder(ts_path_in(folders.package, "plug-ins")) ||
        !is_folder(ts_path_in(folders.package, "local")))
        return ts_fail(error, "Extract the whole zip first, and then start this program there.");
    static Profiles profiles;
    find_profiles(&folders, &profiles);
    if (!profiles.count && !removes)
        return ts_fail(error,
                       "Found no settings of GIMP 3. Start GIMP once, and then install again.");

    /* The module comes first: a running GIMP holds it, and then nothing has changed yet. */
    if (!mirror(&folders, "local", folders.local, error))
        return false;
    for (int index = 0; index < profiles.count; index++)
        if (!mirror(&folders, "plug-ins", ts_path_in(profiles.list[index], "plug-ins"), error))
            return false;
    return ts_search_path_set(ts_path_in(folders.local, COMMAND_FOLDER).text, !removes) ||
           ts_fail(error, "Your PATH could not be changed.");
}

int main(int argc, char **argv)
{
    TsError error;
    bool is_done = set_up(&error);
    const char *news = removes ? "Tessera is removed. Your presets stay."
                               : "Tessera is installed. Start GIMP to find Filters > Tessera.";
    if (argc > 1 && _stricmp(argv[1], "/quiet") == 0)
        fprintf(stderr, "%s\n", is_done ? news : error.message);
    else
        MessageBoxA(NULL, is_done ? news : error.message, "Tessera " TESSERA_VERSION,
                    is_done ? MB_ICONINFORMATION : MB_ICONERROR);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
