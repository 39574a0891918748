#include "tests/support/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/filters.h"

static double draw_length(const TsParam *param, Random *random)
{
    double luck = random_real(random, 0, 1), span = param->max - param->min;
    if (luck < 0.08)
        return param->min;
    if (luck < 0.10)
        return param->max;
    double most = fmin(luck < 0.65 ? 6 : luck < 0.88 ? 40 : span, span);
    return param->min + random_scale(random, 1 + most / 30, 1 + most) - 1;
}

static double draw_amount(const TsParam *param, Random *random)
{
    double luck = random_real(random, 0, 1);
    if (luck < 0.3)
        return param->initial.number;
    if (luck < 0.4)
        return random_chance(random, 0.5) ? param->min : param->max;
    if (param->min > 0)
        return random_scale(random, param->min, param->max);
    if (luck < 0.6)
        return random_scale(random, param->max / 1000, param->max);
    return random_real(random, param->slider_min, param->slider_max);
}

static int draw_kernel_side(Random *random)
{
    if (random_chance(random, 0.04))
        return TS_MAX_DENSE_SIDE;
    int odd = 2 * random_int(random, 0, random_chance(random, 0.85) ? 4 : 30) + 1;
    return odd + random_chance(random, 0.2);
}

/* Dense or separable, with or without negative weights. */
static const char *draw_kernel(Random *random)
{
    static char text[TS_MAX_DENSE_SIDE * TS_MAX_DENSE_SIDE * 8];
    int width = draw_kernel_side(random);
    int height = random_chance(random, 0.5) ? width : draw_kernel_side(random);
    int least = random_chance(random, 0.5) ? -9 : 0, first_row[TS_MAX_DENSE_SIDE];
    bool separable = random_chance(random, 0.35);
    for (int x = 0; x < width; x++)
        first_row[x] = random_int(random, least, 9);
    size_t length = 0;
    for (int y = 0; y < height; y++) {
        int factor = random_int(random, least, 9);
        for (int x = 0; x < width; x++) {
            double weight = separable ? factor * first_row[x] : random_int(random, least, 9) / 4.0;
            const char *gap = x ? " " : y ? "; " : "";
            length += (size_t)snprintf(text + length, sizeof text - length, "%s%g", gap, weight);
        }
    }
    return text;
}

static TsValue draw_value(const TsParam *param, Random *random)
{
    if (param->type == TS_PARAM_MAP || param->needs_layers)
        return param->initial;
    if (param->type == TS_PARAM_TEXT)
        return (TsValue){.text = draw_kernel(random)};
    if (param->type == TS_PARAM_CHOICE)
        return (TsValue){.number = random_int(random, 0, ts_choice_count(param) - 1)};
    if (param->type == TS_PARAM_BOOL)
        return (TsValue){.number = random_int(random, 0, 1)};
    double number = param->in_pixels ? draw_length(param, random) : draw_amount(param, random);
    return (TsValue){.number = param->type == TS_PARAM_INT ? round(number) : number};
}

/* Makes the usual cases common, and steers clear of what the contract leaves open. */
static void adjust(TsSettings *settings, Random *random)
{
    const char *name = settings->filter->name;
    if (strcmp(name, "box") == 0 && random_chance(random, 0.6)) {
        ts_set_number(settings, "step-x", 1);
        ts_set_number(settings, "step-y", 1);
    }
    if (strcmp(name, "median") == 0 && random_chance(random, 0.4))
        ts_set_number(settings, "percentile", 50);
    if (strcmp(name, "median") == 0 && random_chance(random, 0.5))
        ts_set_number(settings, "threshold", 0);
    if (strcmp(name, "depth-of-field") == 0 && random_chance(random, 0.9)) /* dear to emulate */
        ts_set_number(settings, "radius", fmod(ts_get_real(settings, "radius"), 32));
    if (strcmp(name, "guided") == 0 && random_chance(random, 0.6)) {
        ts_set_number(settings, "amount", 1);
        ts_set_number(settings, "texture", 0);
    }
    if (strcmp(name, "clarity") == 0 && random_chance(random, 0.05))
        ts_set_number(settings, "amount", 0);
    if (strcmp(name, "normal-map") == 0 && random_chance(random, 0.6))
        ts_set_number(settings, "sigma", 0);
    if (strcmp(name, "convolve") == 0 && random_chance(random, 0.6))
        ts_set_number(settings, "divisor", 0);
    if (strcmp(name, "canny") == 0 && random_chance(random, 0.7)) {
        double high = random_scale(random, 0.04, 0.5) / (1 + ts_get_real(settings, "sigma"));
        ts_set_number(settings, "high", high);
        ts_set_number(settings, "low", high * random_real(random, 0.1, 1));
    }
    if (strcmp(name, "canny") == 0) {
        /* With thresholds of 0, rounding noise on a flat area would be edges. */
        double one = fmax(ts_get_real(settings, "low"), 2e-3);
        double other = fmax(ts_get_real(settings, "high"), 2e-3);
        ts_set_number(settings, "low", fmin(one, other));
        ts_set_number(settings, "high", fmax(one, other));
    }
}

TsSettings settings_draw(const TsFilter *filter, Random *random)
{
    TsSettings settings = {.filter = filter};
    for (int index = 0; filter->params[index]; index++) {
        const TsParam *param = filter->params[index];
        bool linked = param->axis == TS_AXIS_Y && random_chance(random, 0.5);
        settings.values[index] = linked ? settings.values[index - 1] : draw_value(param, random);
    }
    ts_set_number(&settings, "backend", TS_BACKEND_AUTO);
    adjust(&settings, random);
    return settings;
}

static TsValue read_value(const TsParam *param, const char *word, const char *rest)
{
    if (param->type == TS_PARAM_TEXT)
        return (TsValue){.text = rest};
    if (param->type == TS_PARAM_BOOL && strcmp(word, "true") == 0)
        return (TsValue){true};
    return (TsValue){param->choices ? ts_choice_index(param, word) : strtod(word, NULL)};
}

TsSettings settings_read(const char *line)
{
    char name[32] = "", key[32], word[32];
    int used = 0, value_at = 0;
    const TsFilter *filter = sscanf(line, "%31s%n", name, &used) == 1 ? ts_filter_find(name) : NULL;
    if (!filter) {
        printf("FAILED: there is no filter %s\n", name);
        exit(EXIT_FAILURE);
    }
    TsSettings settings = ts_settings_initial(filter);
    for (line += used; sscanf(line, " %31[a-z-]=%n%31s%n", key, &value_at, word, &used) == 2;
         line += used) {
        int index = ts_param_index(filter, key);
        if (index < 0) {
            printf("FAILED: %s has no argument %s\n", name, key);
            exit(EXIT_FAILURE);
        }
        settings.values[index] = read_value(filter->params[index], word, line + value_at);
    }
    return settings;
}

void settings_print(const TsSettings *settings)
{
    printf("%s", settings->filter->name);
    for (int index = 0; settings->filter->params[index]; index++) {
        const TsParam *param = settings->filter->params[index];
        TsValue value = settings->values[index];
        if (param->type == TS_PARAM_TEXT)
            printf(" %s='%.400s'", param->key, value.text);
        else if (param->type == TS_PARAM_CHOICE)
            printf(" %s=%s", param->key, param->choices[(int)value.number].key);
        else
            printf(" %s=%.9g", param->key, value.number);
    }
}
