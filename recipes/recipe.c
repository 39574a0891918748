#include "recipes/recipe.h"

#include <string.h>

#include "filters/filters.h"

#define BLANKS " \t\r\n"

static const TsChoice booleans[] = {{"false"}, {"true"}, {0}};

static const TsChoice *choices_of(const TsParam *param)
{
    return param->type == TS_PARAM_BOOL ? booleans : param->choices;
}

char *ts_recipe_both_axes_key(const TsParam *param)
{
    return param->axis == TS_AXIS_X ? g_strndup(param->key, strlen(param->key) - strlen("-x"))
                                    : NULL;
}

char *ts_recipe_valid_values(const TsParam *param)
{
    if (param->type == TS_PARAM_TEXT)
        return g_strdup("text, in quotes");
    if (param->type == TS_PARAM_MAP)
        return g_strdup("the name of a picture, which is scaled to fit");
    if (choices_of(param)) {
        GString *list = g_string_new(NULL);
        for (const TsChoice *choice = choices_of(param); choice->key; choice++)
            ts_list_append(list, choice->key);
        return g_string_free(list, FALSE);
    }
    char min[G_ASCII_DTOSTR_BUF_SIZE], max[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup_printf("%s%s to %s", param->type == TS_PARAM_INT ? "whole numbers " : "",
                           g_ascii_formatd(min, sizeof min, "%g", param->min),
                           g_ascii_formatd(max, sizeof max, "%g", param->max));
}

static bool refuse_filter(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        ts_list_append(names, (*filter)->name);
    if (!*name)
        return ts_refuse(error, "a filter's name is missing; the filters are %s", names->str);
    return ts_refuse(error, "there is no filter '%.80s'; the filters are %s", name, names->str);
}

static bool refuse_key(const TsFilter *filter, const char *key, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const TsParam *const *param = filter->params; *param; param++) {
        g_autofree char *both = ts_recipe_both_axes_key(*param);
        if (both)
            ts_list_append(keys, both);
        ts_list_append(keys, (*param)->key);
    }
    return ts_refuse(error, "there is no argument '%.80s'; the arguments are %s", key, keys->str);
}

static bool read_choice(const TsChoice *choices, const char *text, double *number)
{
    for (int index = 0; choices[index].key; index++) {
        if (g_str_equal(choices[index].key, text)) {
            *number = index;
            return true;
        }
    }
    return false;
}

static bool read_number(const TsParam *param, const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    bool decimal = *text && !*end && !text[strspn(text, "0123456789+-.eE")];
    return decimal && *number >= param->min && *number <= param->max &&
           (param->type == TS_PARAM_REAL || *number == (int)*number);
}

static bool convert(const TsParam *param, const char *text, TsValue *value)
{
    if (param->type == TS_PARAM_TEXT || param->type == TS_PARAM_MAP) {
        value->text = text;
        return true;
    }
    return choices_of(param) ? read_choice(choices_of(param), text, &value->number)
                             : read_number(param, text, &value->number);
}

typedef struct {
    const char *at;
    GStringChunk *texts;
} Reader;

static const char *take_until(Reader *reader, const char *stops)
{
    size_t length = strcspn(reader->at, stops);
    reader->at += length;
    return g_string_chunk_insert_len(reader->texts, reader->at - length, (gssize)length);
}

/* Skips blanks, and says whether a step goes on after them. */
static bool step_goes_on(Reader *reader)
{
    reader->at += strspn(reader->at, BLANKS);
    return *reader->at && *reader->at != '|';
}

/* NULL if a quote stays open. */
static const char *take_value(Reader *reader)
{
    const char quote[] = {*reader->at, '\0'};
    if (*quote != '"' && *quote != '\'')
        return take_until(reader, BLANKS "|");
    reader->at++;
    const char *text = take_until(reader, quote);
    if (!*reader->at)
        return NULL;
    reader->at++;
    return text;
}

static bool read_argument(Reader *reader, TsSettings *step, GError **error)
{
    const char *key = take_until(reader, BLANKS "|=");
    g_autofree char *x_key = g_strconcat(key, "-x", NULL);
    int x_index = ts_param_index(step->filter, x_key);
    bool both_axes = x_index >= 0 && step->filter->params[x_index]->axis == TS_AXIS_X;
    int index = both_axes ? x_index : ts_param_index(step->filter, key);
    if (index < 0)
        return refuse_key(step->filter, key, error);

    const TsParam *param = step->filter->params[index];
    g_autofree char *valid = ts_recipe_valid_values(param);
    if (*reader->at != '=')
        return ts_refuse(error, "write %s=VALUE, without spaces; it takes %s", key, valid);
    reader->at++;
    const char *text = take_value(reader);
    if (!text)
        return ts_refuse(error, "the quote after %s= is never closed", key);
    if (!convert(param, text, &step->values[index]))
        return ts_refuse(error, "%s cannot be '%.80s'; it takes %s", key, text, valid);
    if (both_axes)
        step->values[index + 1] = step->values[index];
    return true;
}

static bool read_arguments(Reader *reader, TsSettings *step, GError **error)
{
    while (step_goes_on(reader))
        if (!read_argument(reader, step, error))
            return false;
    TsError reason;
    return ts_settings_check(step, &reason) || ts_refuse(error, "%s", reason.message);
}

static bool read_step(Reader *reader, TsSettings *step, GError **error)
{
    const char *name = step_goes_on(reader) ? take_until(reader, BLANKS "|") : "";
    const TsFilter *filter = ts_filter_find(name);
    if (!filter)
        return refuse_filter(name, error);
    *step = ts_settings_initial(filter);
    if (read_arguments(reader, step, error))
        return true;
    g_prefix_error(error, "%s: ", name);
    return false;
}

static bool read_recipe(const char *text, TsRecipe *recipe, GError **error)
{
    if (strlen(text) > TS_MAX_RECIPE_BYTES)
        return ts_refuse(error, "a recipe may have at most %d bytes", TS_MAX_RECIPE_BYTES);
    for (Reader reader = {text, recipe->texts}; recipe->count < TS_MAX_RECIPE_STEPS; reader.at++) {
        if (!read_step(&reader, &recipe->steps[recipe->count++], error))
            return false;
        if (!*reader.at)
            return true;
    }
    return ts_refuse(error, "a recipe may have at most %d filters", TS_MAX_RECIPE_STEPS);
}

TsRecipe *ts_recipe_parse(const char *text, GError **error)
{
    TsRecipe *recipe = g_new0(TsRecipe, 1);
    recipe->texts = g_string_chunk_new(256);
    if (read_recipe(text, recipe, error))
        return recipe;
    ts_recipe_free(recipe);
    return NULL;
}

void ts_recipe_free(TsRecipe *recipe)
{
    g_string_chunk_free(recipe->texts);
    g_free(recipe);
}
