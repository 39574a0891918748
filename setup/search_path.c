#include "setup/search_path.h"

#include <string.h>
#include <windows.h>

enum { MOST_BYTES = 1 << 17, PATIENCE_MS = 2000 };

/* Or NULL. */
static char *find_entry(char *list, const char *folder)
{
    for (char *entry = list; *entry; entry += *entry == ';') {
        size_t length = strcspn(entry, ";");
        if (length == strlen(folder) && _strnicmp(entry, folder, length) == 0)
            return entry;
        entry += length;
    }
    return NULL;
}

bool ts_search_path_set(const char *folder, bool is_wanted)
{
    static char list[MOST_BYTES];
    DWORD size = sizeof list - strlen(folder) - 1;
    LSTATUS status =
        RegGetValueA(HKEY_CURRENT_USER, "Environment", "Path",
                     RRF_RT_REG_SZ | RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND, NULL, list, &size);
    if (status != ERROR_SUCCESS && status != ERROR_FILE_NOT_FOUND)
        return false;
    char *entry = find_entry(list, folder);
    if (is_wanted == (entry != NULL))
        return true;
    if (is_wanted) {
        strcat_s(list, sizeof list, *list ? ";" : "");
        strcat_s(list, sizeof list, folder);
    } else {
        const char *rest = entry + strlen(folder);
        rest += entry == list && *rest;
        memmove(entry - (entry > list), rest, strlen(rest) + 1);
    }
    if (RegSetKeyValueA(HKEY_CURRENT_USER, "Environment", "Path", REG_EXPAND_SZ, list,
                        strlen(list) + 1) != ERROR_SUCCESS)
        return false;
    /* So that the next terminal has it. */
    SendMessageTimeoutA(HWND_BROADCAST, WM_SETTINGCHANGE, 0, (LPARAM) "Environment",
                        SMTO_ABORTIFHUNG, PATIENCE_MS, NULL);
    return true;
}
