#include "setup/trees.h"

#include <shlwapi.h>
#include <windows.h>

typedef bool Action(const TsPath *model, const TsPath *place, TsError *error);

TsPath ts_path_in(TsPath folder, const char *name)
{
    TsPath path = {""};
    PathCombineA(path.text, folder.text, name);
    return path;
}

static bool for_each_entry(const TsPath *model, const TsPath *place, Action *act, TsError *error)
{
    WIN32_FIND_DATAA entry;
    HANDLE listing = FindFirstFileA(ts_path_in(*model, "*").text, &entry);
    bool is_done = true;
    for (bool more = listing != INVALID_HANDLE_VALUE; more && is_done;
         more = FindNextFileA(listing, &entry)) {
        TsPath from = ts_path_in(*model, entry.cFileName), to = ts_path_in(*place, entry.cFileName);
        is_done = *entry.cFileName == '.' || act(&from, &to, error);
    }
    FindClose(listing);
    return is_done;
}

static bool refuse(const char *doing, const TsPath *place, TsError *error)
{
    char cause[256] = "";
    FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, GetLastError(),
                   0, cause, sizeof cause, NULL);
    return ts_fail(error, "Close GIMP, and try again. Cannot %s %s: %s", doing, place->text, cause);
}

bool ts_tree_copy(const TsPath *model, const TsPath *place, TsError *error)
{
    if (!PathIsDirectoryA(model->text))
        return CopyFileA(model->text, place->text, FALSE) || refuse("write", place, error);
    CreateDirectoryA(place->text, NULL);
    return for_each_entry(model, place, ts_tree_copy, error);
}

static bool remove_entry(const TsPath *model, const TsPath *place, TsError *error)
{
    if (!PathFileExistsA(place->text))
        return true;
    if (!PathIsDirectoryA(model->text))
        return DeleteFileA(place->text) || refuse("remove", place, error);
    bool is_done = ts_tree_remove(model, place, error);
    /* A link to a folder would go even if that is not empty. */
    if (!(GetFileAttributesA(place->text) & FILE_ATTRIBUTE_REPARSE_POINT))
        RemoveDirectoryA(place->text);
    return is_done;
}

bool ts_tree_remove(const TsPath *model, const TsPath *place, TsError *error)
{
    return for_each_entry(model, place, remove_entry, error);
}
