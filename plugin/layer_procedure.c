#include "plugin/layer_procedure.h"

#include "plugin/apply.h"

void ts_procedure_describe(GimpProcedure *procedure)
{
    gimp_procedure_set_image_types(procedure, "RGB*, GRAY*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                       GIMP_PROCEDURE_SENSITIVE_DRAWABLES);
    gimp_procedure_set_attribution(procedure, "The Tessera authors", "GPL-3.0-or-later", "2026");
    gimp_procedure_add_layer_return_value(procedure, "layer", "Layer",
                                          "The new layer; of several, the first", FALSE,
                                          G_PARAM_READWRITE);
}

GimpValueArray *ts_procedure_apply(GimpProcedure *procedure, const TsSettings *settings,
                                   GimpImage *image, GimpDrawable **drawables, GimpRunMode mode)
{
    GError *error = NULL;
    GimpLayer *layer = ts_apply(settings, image, drawables, mode, &error);
    if (!layer)
        return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);
    GimpValueArray *values = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
    GIMP_VALUES_SET_LAYER(values, 1, layer);
    return values;
}
