#include "plugin/layer_name.h"

#include <glib.h>

#include "gegl/translation.h"

char *ts_layer_name(const char *source_name, const TsSettings *settings)
{
    GString *name = g_string_new(source_name);
    g_string_append_printf(name, " (%s", _(settings->filter->label));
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
    g_string_append_c(name, ')');
    return g_string_free(name, FALSE);
}
