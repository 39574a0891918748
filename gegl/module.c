/* The GEGL module. Every plug-in's process loads it too, so loading starts nothing. */
#include <gegl-plugin.h>

#include "filters/filters.h"
#include "gegl/job_operations.h"
#include "gegl/operation.h"

G_MODULE_EXPORT const char *g_module_check_init(GModule *module);
G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query(GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register(GTypeModule *module);

/* GEGL closes a module after reading it, but the types and the warm GPU must stay. */
const char *g_module_check_init(GModule *module)
{
    g_module_make_resident(module);
    return NULL;
}

const GeglModuleInfo *gegl_module_query(G_GNUC_UNUSED GTypeModule *module)
{
    static const GeglModuleInfo info = {GEGL_MODULE_ABI_VERSION};
    return &info;
}

gboolean gegl_module_register(G_GNUC_UNUSED GTypeModule *module)
{
    /* Opened again, or installed both for the system and for the user. */
    if (!ts_job_operations_register())
        return TRUE;
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        /* GIMP keeps one input of an effect, and one output. */
        if (ts_map_index(*filter) < 0 && ts_output_count(*filter) == 1)
            ts_operation_register(*filter);
    return TRUE;
}
