#include "plugin/arguments.h"

#include "gegl/translation.h"

static GimpChoice *choice_new(const TsParam *param)
{
    GimpChoice *choice = gimp_choice_new();
    for (int index = 0; param->choices[index].key; index++)
        gimp_choice_add(choice, param->choices[index].key, index, _(param->choices[index].label),
                        NULL);
    return choice;
}

void ts_argument_add(GimpProcedure *procedure, const TsParam *param)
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
