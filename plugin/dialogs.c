#include "plugin/dialogs.h"

#include <gmodule.h>
#include <libgimp/gimp.h>

#include "gegl/translation.h"
#include "os/files.h"
#include "os/processes.h"

bool ts_dialogs_load(TsDialogs *dialogs, GError **error)
{
    g_autofree char *self = ts_file_of_function(G_CALLBACK(ts_dialogs_load));
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *name = g_strconcat("dialogs", ts_module_suffix, NULL);
    g_autofree char *file = g_build_filename(folder, name, NULL);
    GModule *module = g_module_open(file, G_MODULE_BIND_LOCAL);
    if (module && g_module_symbol(module, "ts_dialog_run", (void **)&dialogs->run) &&
        g_module_symbol(module, "ts_batch_dialog_run", (void **)&dialogs->run_batch))
        return true;
    g_set_error(error, GIMP_PLUG_IN_ERROR, 0,
                _("The dialogs do not load. Install Tessera again: %s"), g_module_error());
    return false;
}
