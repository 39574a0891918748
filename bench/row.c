#include "bench/row.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/filters.h"

/* A square kernel that no two vectors multiply out to. The text lasts until the next call. */
static const char *dense_kernel(int side)
{
    static char text[2 * TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE];
    char *next = text;
    for (int cell = 0; cell < side * side; cell++) {
        *next++ = (char)('1' + cell * cell % 23 % 9);
        *next++ = (cell + 1) % side ? ' ' : ';';
    }
    next[-1] = '\0';
    return text;
}

/* `sigma` stands for both sigma-x and sigma-y, and likewise `radius`. */
static void set(TsSettings *settings, const char *key, const char *value)
{
    size_t length = strlen(key);
    for (const TsParam *const *each = settings->filter->params; *each; each++) {
        const TsParam *param = *each;
        if (strncmp(param->key, key, length) != 0 || (param->key[length] && !param->axis))
            continue;
        if (param->type == TS_PARAM_TEXT)
            ts_set_text(settings, param->key, dense_kernel((int)strtol(value, NULL, 10)));
        else if (param->type == TS_PARAM_CHOICE)
            ts_set_number(settings, param->key, ts_choice_index(param, value));
        else
            ts_set_number(settings, param->key, strtod(value, NULL));
    }
}

bool row_settings(const Row *row, TsSettings *settings)
{
    const TsFilter *filter = ts_filter_find(row->filter);
    if (!filter)
        return false;
    *settings = ts_settings_initial(filter);
    set(settings, "light", "stored");
    char key[32], value[32];
    int length = 0;
    for (const char *text = row->settings;
         sscanf(text, " %31[^=]=%31s%n", key, value, &length) == 2; text += length)
        set(settings, key, value);
    return true;
}

bool row_name_has(const char *name, const char *text)
{
    char ended[256];
    snprintf(ended, sizeof ended, "%s$", name);
    return strstr(ended, text) != NULL;
}
