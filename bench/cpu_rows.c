#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/cpu.h"
#include "filters/filters.h"

const Row cpu_rows[] = {
    {"binomial", "radius=1", &picture_grey8},
    {"binomial", "radius=1", &picture_rgb8},
    {"binomial", "radius=1", &picture_rgba8},
    {"binomial", "radius=1", &picture_translucent8},
    {"binomial", "radius=1", &picture_rgba16},
    {"binomial", "radius=1", &picture_rgba_float},
    {"gradient", "operator=smooth5 component=x", &picture_grey8},
    {"gradient", "operator=smooth5 component=x", &picture_rgba8},
    {"gradient", "operator=smooth5 component=x", &picture_rgba_float},
    {"gradient", "operator=sobel component=magnitude", &picture_rgb8},
    {"gaussian", "sigma=4", &picture_grey8},
    {"gaussian", "sigma=4", &picture_rgb8},
    {"gaussian", "sigma=4", &picture_rgba8},
    {"gaussian", "sigma=4", &picture_translucent8},
    {"gaussian", "sigma=4", &picture_rgba16},
    {"gaussian", "sigma=4", &picture_rgba_float},
    {"gaussian", "sigma=2 light=linear", &picture_rgb8},
    {"gaussian", "sigma=4 light=linear", &picture_rgb8},
    {"gaussian", "sigma=4 light=linear", &picture_rgb16},
    {"gaussian", "sigma=8 light=linear", &picture_rgb8},
    {"gaussian", "sigma=50 light=linear", &picture_rgb8},
    {"gaussian", "sigma=50", &picture_rgba8, .leeway = 2},
    {"gaussian", "sigma=50", &picture_rgba_float},
    {"gaussian", "sigma=500", &picture_rgba8},
    {"box", "radius=15", &picture_rgba8},
    {"box", "radius=200", &picture_rgba8},
    {"median", "radius=2", &picture_rgba8},
    {"median", "radius=15", &picture_rgba8},
    {"median", "radius=200", &picture_rgba8},
    {"median", "radius=15 shape=circle", &picture_rgba8},
    {"median", "radius=200 shape=circle", &picture_grey8},
    {"median", "radius=15 shape=circle", &picture_grey8},
    {"median", "radius=15", &picture_grey_float},
    {"median", "radius=100", &picture_grey_float},
    {"median", "radius=200", &picture_grey_float},
    {"bilateral", "sigma-space=3.3", &picture_rgb8, .leeway = 2},
    {"bilateral", "sigma-space=5", &picture_rgb8, .leeway = 2},
    {"bilateral", "sigma-space=66", &picture_rgb8},
    {"guided", "radius=15", &picture_rgba8},
    {"guided", "radius=200", &picture_rgba8},
    {"canny", "sigma=1.4", &picture_grey8, .leeway = 8},
    {"convolve", "kernel=5", &picture_rgba8},
    {"convolve", "kernel=15", &picture_rgba8},
    {"sharpen", "sigma=2", &picture_rgb8},
    {0},
};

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
