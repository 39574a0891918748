#include "plugin/recipe_procedure.h"

#include "gegl/translation.h"
#include "plugin/arguments.h"
#include "plugin/interactive.h"
#include "plugin/layer_procedure.h"
#include "recipes/recipe.h"

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config,
                           G_GNUC_UNUSED gpointer data)
{
    if (mode == GIMP_RUN_INTERACTIVE)
        return ts_interactive_run(procedure, image, drawables, config, NULL);
    g_autofree char *text = NULL;
    g_object_get(config, "recipe", &text, NULL);
    GError *error = NULL;
    g_autoptr(TsRecipe) recipe = ts_recipe_parse(text ? text : "", &error);
    if (!recipe)
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);
    TsTask task = ts_task_from_config(config, recipe->steps, recipe->count);
    return ts_procedure_apply(procedure, &task, image, drawables, mode);
}

GimpProcedure *ts_recipe_procedure_new(GimpPlugIn *plug_in)
{
    GimpProcedure *procedure = gimp_image_procedure_new(plug_in, TS_RECIPE_PROCEDURE,
                                                        GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
    ts_procedure_describe(procedure);
    gimp_procedure_set_menu_label(procedure, _("Tessera Recipe…"));
    gimp_procedure_set_documentation(
        procedure, _("Applies several filters in a row."),
        _("The steps give one layer, or an effect each, in one undo step."), TS_RECIPE_PROCEDURE);
    gimp_procedure_add_string_argument(procedure, "recipe", _("Recipe"),
                                       _("Filters in a chain: median radius=2 | gaussian sigma=4"),
                                       "", G_PARAM_READWRITE);
    ts_argument_add(procedure, &ts_source_param);
    ts_argument_add(procedure, &ts_result_param);
    return procedure;
}
