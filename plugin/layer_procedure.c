#include "plugin/layer_procedure.h"

#include "filters/convolve.h"
#include "gegl/properties.h"
#include "gegl/translation.h"
#include "plugin/apply.h"
#include "plugin/layer_name.h"
#include "plugin/module.h"

void ts_procedure_describe(GimpProcedure *procedure)
{
    gimp_procedure_set_image_types(procedure, "RGB*, GRAY*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                       GIMP_PROCEDURE_SENSITIVE_DRAWABLES);
    gimp_procedure_set_attribution(procedure, "The Tessera authors", "GPL-3.0-or-later", "2026");
    gimp_procedure_add_layer_return_value(
        procedure, "layer", "Layer",
        "The new layer, or the one that was changed; of several, the first", TRUE,
        G_PARAM_READWRITE);
}

TsTask ts_task_from_config(GimpProcedureConfig *config, const TsSettings *steps, int count)
{
    return (TsTask){
        .steps = steps,
        .count = count,
        .source = (TsSource)ts_value_from_object(&ts_source_param, G_OBJECT(config)).number,
        .result = (TsResult)ts_value_from_object(&ts_result_param, G_OBJECT(config)).number,
    };
}

void ts_task_to_config(const TsTask *task, GimpProcedureConfig *config)
{
    ts_value_to_object(&ts_source_param, (TsValue){task->source}, G_OBJECT(config));
    ts_value_to_object(&ts_result_param, (TsValue){task->result}, G_OBJECT(config));
}

/* The dialog has shown how it reads a kernel; a script's author must be told. */
static void warn_of_doubts(const TsTask *task)
{
    TsError doubt;
    for (int step = 0; step < task->count; step++)
        if (ts_convolve_has_doubt(&task->steps[step], &doubt))
            gimp_message(doubt.message);
}

/* Only the menu's procedure: the others repeat the values that GIMP keeps for each image. */
static void name_what_repeats(GimpProcedure *procedure, const TsTask *task)
{
    if (gimp_procedure_find_argument(procedure, ts_result_param.key))
        return;
    g_autofree char *steps = ts_task_name(task);
    g_autofree char *name = g_strdup_printf(_("Tessera %s"), steps);
    ts_module_rename_repeat(gimp_procedure_get_name(procedure), name);
}

GimpValueArray *ts_procedure_apply(GimpProcedure *procedure, const TsTask *task, GimpImage *image,
                                   GimpDrawable **drawables, GimpRunMode mode)
{
    if (mode == GIMP_RUN_INTERACTIVE)
        name_what_repeats(procedure, task);
    /* GIMP keeps what nobody takes until it is idle, and crashes if the image is closed first. */
    bool returns_layer = mode == GIMP_RUN_NONINTERACTIVE || ts_module_sees_caller();
    GError *error = NULL;
    GimpDrawable *first = ts_apply(task, image, drawables, mode, &error);
    if (!first)
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);
    if (mode == GIMP_RUN_NONINTERACTIVE)
        warn_of_doubts(task);
    GimpValueArray *values = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
    if (returns_layer && GIMP_IS_LAYER(first))
        GIMP_VALUES_SET_LAYER(values, 1, first);
    return values;
}
