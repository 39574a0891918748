#include "plugin/procedures.h"

#include "gegl/properties.h"
#include "gegl/translation.h"
#include "plugin/apply.h"
#include "plugin/interactive.h"
#include "plugin/layer_procedure.h"

static GimpChoice *choice_new(const TsParam *param)
{
    GimpChoice *choice = gimp_choice_new();
    for (int index = 0; param->choices[index].key; index++)
        gimp_choice_add(choice, param->choices[index].key, index, _(param->choices[index].label),
                        NULL);
    return choice;
}

static void add_argument(GimpProcedure *procedure, const TsParam *param)
{
    const char *key = param->key, *label = _(param->label), *help = _(param->help);
    double initial = param->initial.number;
    switch (param->type) {
    case TS_PARAM_INT:
        gimp_procedure_add_int_argument(procedure, key, label, help, (int)param->min,
                                        (int)param->max, (int)initial, G_PARAM_READWRITE);
        break;
    case TS_PARAM_REAL:
        gimp_procedure_add_double_argument(procedure, key, label, help, param->min, param->max,
                                           initial, G_PARAM_READWRITE);
        break;
    case TS_PARAM_CHOICE:
        gimp_procedure_add_choice_argument(procedure, key, label, help, choice_new(param),
                                           param->choices[(int)initial].key, G_PARAM_READWRITE);
        break;
    case TS_PARAM_BOOL:
        gimp_procedure_add_boolean_argument(procedure, key, label, help, initial != 0,
                                            G_PARAM_READWRITE);
        break;
    case TS_PARAM_MAP:
        gimp_procedure_add_drawable_argument(procedure, key, label, help, TRUE, G_PARAM_READWRITE);
        break;
    case TS_PARAM_TEXT:
        gimp_procedure_add_string_argument(procedure, key, label, help, param->initial.text,
                                           G_PARAM_READWRITE);
        break;
    }
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data)
{
    const TsFilter *filter = data;
    TsSettings settings;
    if (mode == GIMP_RUN_INTERACTIVE) {
        GError *error = NULL;
        if (!ts_apply_check(image, drawables, &error))
            return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);
        if (!ts_interactive_edit(filter, config, drawables, &settings))
            return gimp_procedure_new_return_values(procedure, GIMP_PDB_CANCEL, NULL);
    } else {
        settings = ts_settings_from_object(filter, G_OBJECT(config));
    }
    GimpValueArray *values = ts_procedure_apply(procedure, &settings, image, drawables, mode);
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
    g_autofree char *label = g_strdup_printf(_("Tessera %s to New Layer…"), _(filter->label));
    gimp_procedure_set_menu_label(procedure, label);
    gimp_procedure_set_documentation(
        procedure, _(filter->purpose),
        _("Filters each drawable into a new layer above it, and leaves the drawable as it is."),
        name);
    for (const TsParam *const *param = filter->params; *param; param++)
        add_argument(procedure, *param);
    return procedure;
}
