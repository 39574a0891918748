#include "plugin/calls.h"

#include <libgimp/gimp.h>

#include "gegl/translation.h"

void ts_expect_failing_calls(void)
{
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
}

bool ts_last_call_succeeded(void)
{
    return gimp_pdb_get_last_status(gimp_get_pdb()) == GIMP_PDB_SUCCESS;
}

bool ts_blame_gimp(TsError *error)
{
    return ts_fail(error, _("GIMP could not make the layer: %s"),
                   gimp_pdb_get_last_error(gimp_get_pdb()));
}
