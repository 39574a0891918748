#include "plugin/batch_menu.h"

#include "gegl/translation.h"
#include "plugin/batch.h"
#include "plugin/batch_run.h"
#include "plugin/dialogs.h"
#include "plugin/last_values.h"

static GimpValueArray *run(GimpProcedure *procedure, GimpProcedureConfig *config,
                           G_GNUC_UNUSED gpointer data)
{
    GimpRunMode mode;
    g_object_get(config, "run-mode", &mode, NULL);
    GError *error = NULL;
    if (mode != GIMP_RUN_INTERACTIVE) {
        ts_refuse(&error, "it only opens a dialog; scripts call " TS_BATCH_PROCEDURE);
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_CALLING_ERROR, error);
    }
    TsDialogs dialogs;
    if (!ts_dialogs_load(&dialogs, &error))
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);
    g_auto(TsSteps) applied = ts_last_wish(true).steps;
    g_autoptr(GObject) values = ts_last_batch_values();
    g_auto(TsSteps) steps = ts_last_batch_steps(values, &applied);
    dialogs.run_batch(&(TsBatchDialogSetup){values, &steps, &applied, ts_last_settings,
                                            ts_remember_batch, ts_batch_run});
    return gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
}

/* It takes no image, so it needs none to be open, and Repeat never starts a batch. */
GimpProcedure *ts_batch_menu_procedure_new(GimpPlugIn *plug_in)
{
    GimpProcedure *procedure = gimp_procedure_new(plug_in, TS_BATCH_MENU_PROCEDURE,
                                                  GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    gimp_procedure_add_enum_argument(procedure, "run-mode", _("Run mode"), _("Must be interactive"),
                                     GIMP_TYPE_RUN_MODE, GIMP_RUN_INTERACTIVE, G_PARAM_READWRITE);
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
    gimp_procedure_set_menu_label(procedure, _("_Batch…"));
    gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Tessera");
    gimp_procedure_set_documentation(procedure, _("Filter a whole folder of pictures with Tessera"),
                                     _("Opens Tessera's batch dialog. Scripts call tessera-batch."),
                                     TS_BATCH_MENU_PROCEDURE);
    gimp_procedure_set_attribution(procedure, "The Tessera authors", "GPL-3.0-or-later", "2026");
    return procedure;
}
