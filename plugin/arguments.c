#include "plugin/arguments.h"

#include "gegl/translation.h"
#include "recipes/refusal.h"

static GimpChoice *choice_new(const TsParam *param)
{
    GimpChoice *choice = gimp_choice_new();
    for (int index = 0; param->choices[index].key; index++)
        gimp_choice_add(choice, param->choices[index].key, index, _(param->choices[index].label),
                        NULL);
    return choice;
}

static bool is_number(const TsParam *param)
{
    return param->type == TS_PARAM_INT || param->type == TS_PARAM_REAL;
}

/* GIMP is told no range. If it were, GObject would drop a Python script's value outside it with a
 * mere warning, and the filter would run with its default. */
static void add_number(GimpProcedure *procedure, const TsParam *param)
{
    const char *key = param->key, *label = _(param->label);
    /* TRANSLATORS: what an argument does, and its least and greatest values. */
    g_autofree char *help =
        g_strdup_printf(_("%s (%g to %g)"), _(param->help), param->min, param->max);
    if (param->type == TS_PARAM_INT)
        gimp_procedure_add_int_argument(procedure, key, label, help, G_MININT, G_MAXINT,
                                        (int)param->initial.number, G_PARAM_READWRITE);
    else
        gimp_procedure_add_double_argument(procedure, key, label, help, -G_MAXDOUBLE, G_MAXDOUBLE,
                                           param->initial.number, G_PARAM_READWRITE);
}

void ts_argument_add(GimpProcedure *procedure, const TsParam *param)
{
    const char *key = param->key, *label = _(param->label), *help = _(param->help);
    double initial = param->initial.number;
    switch (param->type) {
    case TS_PARAM_INT:
    case TS_PARAM_REAL:
        add_number(procedure, param);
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

bool ts_arguments_check_ranges(const TsSettings *settings, GError **error)
{
    for (int index = 0; settings->filter->params[index]; index++) {
        const TsParam *param = settings->filter->params[index];
        double number = settings->values[index].number;
        if (is_number(param) && !(number >= param->min && number <= param->max))
            return ts_refuse(error, _("%s is out of range: it takes %g to %g, not %.12g"),
                             param->key, param->min, param->max, number);
    }
    return true;
}
