#include "plugin/layer_name.h"

#include <glib.h>

#include "gegl/translation.h"

enum { MOST_NAMED_STEPS = 3 };

static void append_step(GString *name, const TsSettings *settings)
{
    g_string_append(name, _(settings->filter->label));
    for (int index = 0; settings->filter->params[index]; index++) {
        const TsParam *param = settings->filter->params[index];
        double number = settings->values[index].number;
        bool is_twin = param->axis == TS_AXIS_Y;
        if (!param->in_layer_name || (is_twin && number == settings->values[index - 1].number))
            continue;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(name, is_twin ? "×" : " ");
        g_string_append(name, param->type == TS_PARAM_CHOICE
                                  ? _(param->choices[(int)number].label)
                                  : g_ascii_formatd(digits, sizeof digits, "%g", number));
    }
}

char *ts_task_name(const TsTask *task)
{
    GString *name = g_string_new(NULL);
    for (int index = 0; index < MIN(task->count, MOST_NAMED_STEPS); index++) {
        g_string_append(name, index ? ", " : "");
        append_step(name, &task->steps[index]);
    }
    if (task->count > MOST_NAMED_STEPS)
        g_string_append(name, ", …");
    return g_string_free(name, FALSE);
}

char *ts_layer_name(const char *source_name, const TsTask *task)
{
    g_autofree char *steps = ts_task_name(task);
    return g_strdup_printf("%s (%s)", source_name, steps);
}
