#include "plugin/procedures.h"

#include "gegl/properties.h"
#include "gegl/translation.h"
#include "plugin/arguments.h"
#include "plugin/interactive.h"
#include "plugin/layer_procedure.h"

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data)
{
    const TsFilter *filter = data;
    if (mode == GIMP_RUN_INTERACTIVE)
        return ts_interactive_run(procedure, image, drawables, config, filter);
    TsSettings settings = ts_settings_from_object(filter, G_OBJECT(config));
    TsTask task = ts_task_from_config(config, &settings, 1);
    GError *error = NULL;
    GimpValueArray *values =
        ts_arguments_check_ranges(&settings, &error)
            ? ts_procedure_apply(procedure, &task, image, drawables, mode)
            : gimp_procedure_new_return_values(procedure, GIMP_PDB_CALLING_ERROR, error);
    ts_settings_clear(&settings);
    return values;
}

GimpProcedure *ts_filter_procedure_new(GimpPlugIn *plug_in, const TsFilter *filter)
{
    g_autofree char *name = g_strconcat(TS_PROCEDURE_PREFIX, filter->name, NULL);
    GimpProcedure *procedure = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                        run, (gpointer)filter, NULL);
    ts_procedure_describe(procedure);
    /* In no menu, but the label lets GIMP's search find it and a key be bound to it. */
    g_autofree char *label = g_strdup_printf(_("Tessera %s…"), _(filter->label));
    gimp_procedure_set_menu_label(procedure, label);
    gimp_procedure_set_documentation(
        procedure, _(filter->purpose),
        _("By default, filters each drawable into a new layer above it."), name);
    TsArguments arguments = ts_arguments_of(filter);
    for (const TsParam *const *param = arguments.params; *param; param++)
        ts_argument_add(procedure, *param);
    return procedure;
}
