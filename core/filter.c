#include "core/filter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int ts_output_count(const TsFilter *filter)
{
    int count = 1;
    while (count < TS_MAX_OUTPUTS && filter->outputs[count].name)
        count++;
    return count;
}

int ts_map_index(const TsFilter *filter)
{
    for (int index = 0; filter->params[index]; index++)
        if (filter->params[index]->type == TS_PARAM_MAP)
            return index;
    return -1;
}

int ts_param_count(const TsFilter *filter)
{
    int count = 0;
    while (filter->params[count])
        count++;
    return count;
}

int ts_param_index(const TsFilter *filter, const char *key)
{
    for (int index = 0; filter->params[index]; index++)
        if (strcmp(filter->params[index]->key, key) == 0)
            return index;
    return -1;
}

int ts_choice_count(const TsParam *param)
{
    int count = 0;
    while (param->choices[count].key)
        count++;
    return count;
}

int ts_choice_index(const TsParam *param, const char *key)
{
    for (int index = 0; param->choices[index].key; index++)
        if (strcmp(param->choices[index].key, key) == 0)
            return index;
    return -1;
}

TsSettings ts_settings_initial(const TsFilter *filter)
{
    TsSettings settings = {.filter = filter};
    for (int index = 0; filter->params[index]; index++)
        settings.values[index] = filter->params[index]->initial;
    return settings;
}

static int known_index(const TsFilter *filter, const char *key)
{
    int index = ts_param_index(filter, key);
    if (index < 0 && getenv("TESSERA_STRICT")) {
        fprintf(stderr, "Tessera: %s has no argument called %s\n", filter->name, key);
        abort();
    }
    return index;
}

static TsValue get_value(const TsSettings *settings, const char *key)
{
    int index = known_index(settings->filter, key);
    return index < 0 ? (TsValue){0} : settings->values[index];
}

static void set_value(TsSettings *settings, const char *key, TsValue value)
{
    int index = known_index(settings->filter, key);
    if (index >= 0)
        settings->values[index] = value;
}

double ts_get_real(const TsSettings *settings, const char *key)
{
    return get_value(settings, key).number;
}

int ts_get_int(const TsSettings *settings, const char *key)
{
    return (int)get_value(settings, key).number;
}

const char *ts_get_text(const TsSettings *settings, const char *key)
{
    const char *text = get_value(settings, key).text;
    return text ? text : "";
}

void ts_set_number(TsSettings *settings, const char *key, double number)
{
    set_value(settings, key, (TsValue){.number = number});
}

void ts_set_text(TsSettings *settings, const char *key, const char *text)
{
    set_value(settings, key, (TsValue){.text = text});
}

TsLight ts_get_light(const TsSettings *settings)
{
    if (ts_param_index(settings->filter, "light") >= 0)
        return (TsLight)ts_get_int(settings, "light");
    bool compares = ts_param_index(settings->filter, "threshold") >= 0 &&
                    ts_get_real(settings, "threshold") > 0;
    return settings->is_live && compares ? TS_LIGHT_PERCEPTUAL : TS_LIGHT_STORED;
}

bool ts_ignores_outside(const TsSettings *settings)
{
    return ts_param_index(settings->filter, "outside") >= 0 &&
           ts_get_int(settings, "outside") == TS_OUTSIDE_IGNORE;
}

bool ts_has_effect(const TsSettings *settings, int index, bool is_grey)
{
    const TsParam *param = settings->filter->params[index];
    return !(is_grey && param->needs_colour) && (!param->has_effect || param->has_effect(settings));
}

static bool check_value(const TsParam *param, TsValue value, TsError *error)
{
    if (param->type == TS_PARAM_MAP)
        return true; /* whoever fetches the picture can say more */
    if (param->type == TS_PARAM_TEXT)
        return param->check_text(value.text ? value.text : "", error);

    double min = param->min, max = param->max;
    if (param->type == TS_PARAM_CHOICE)
        max = ts_choice_count(param) - 1;
    if (param->type == TS_PARAM_BOOL)
        max = 1;
    /* XCF files round reals to float, which may take a limit just out of its own range. */
    float number = (float)value.number;
    if (!(number >= (float)min && number <= (float)max))
        return ts_fail(error, "%s must be from %g to %g, not %g", param->key, min, max,
                       value.number);
    if (param->type != TS_PARAM_REAL && value.number != (int)value.number)
        return ts_fail(error, "%s must be a whole number, not %g", param->key, value.number);
    return true;
}

bool ts_settings_check(const TsSettings *settings, TsError *error)
{
    for (int index = 0; settings->filter->params[index]; index++)
        if (!check_value(settings->filter->params[index], settings->values[index], error))
            return false;
    return true;
}
