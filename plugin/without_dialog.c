/* Until the dialog is there, an interactive call runs with the arguments that it was given. */
#include "plugin/interactive.h"

GimpProcedure *ts_menu_procedure_new(GimpPlugIn *plug_in)
{
    return gimp_image_procedure_new(plug_in, TS_MENU_PROCEDURE, GIMP_PDB_PROC_TYPE_PLUGIN, NULL,
                                    NULL, NULL);
}

bool ts_interactive_edit(G_GNUC_UNUSED const TsFilter *filter,
                         G_GNUC_UNUSED GimpProcedureConfig *config,
                         G_GNUC_UNUSED GimpDrawable **drawables)
{
    return true;
}
