#include "batch/contents/library.h"

#include <gmodule.h>

static bool find_all(GModule *module, const char *const *names, void **functions)
{
    while (*names && g_module_symbol(module, *names, functions++))
        names++;
    return !*names;
}

bool ts_library_open(const char *const *files, const char *const *names, void **functions)
{
    for (; *files; files++) {
        GModule *module = g_module_open(**files ? *files : NULL, G_MODULE_BIND_MASK);
        if (module && find_all(module, names, functions))
            return true;
        if (module)
            g_module_close(module);
    }
    return false;
}
