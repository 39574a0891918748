#include "recipes/arguments.h"

#include <string.h>

static const TsChoice booleans[] = {{"false"}, {"true"}, {0}};

static const TsChoice *choices_of(const TsParam *param)
{
    return param->type == TS_PARAM_BOOL ? booleans : param->choices;
}

static bool is_text(const TsParam *param)
{
    return param->type == TS_PARAM_TEXT || param->type == TS_PARAM_MAP;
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

static bool refuse_key(const TsFilter *filter, const char *key, GError **error)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (const TsParam *const *param = filter->params; *param; param++) {
        g_autofree char *both = ts_recipe_both_axes_key(*param);
        if (both)
            ts_list_append(keys, both);
        ts_list_append(keys, (*param)->key);
    }
    return ts_refuse(error, "there is no argument '%s'; the arguments are %s", ts_excerpt(key).text,
                     keys->str);
}

static bool read_choice(const TsChoice *choices, const char *text, double *number)
{
    for (int index = 0; choices[index].key; index++) {
        if (g_ascii_strcasecmp(choices[index].key, text) == 0) {
            *number = index;
            return true;
        }
    }
    return false;
}

static bool read_number(const TsParam *param, const char *typed, double *number)
{
    g_autoptr(GString) plain = g_string_new(typed);
    g_string_replace(plain, "−", "-", 0); /* as web pages and word processors print it */
    const char *text = plain->str;
    char *end;
    *number = g_ascii_strtod(text, &end);
    bool decimal = *text && !*end && !text[strspn(text, "0123456789+-.eE")];
    return decimal && *number >= param->min && *number <= param->max &&
           (param->type == TS_PARAM_REAL || *number == (int)*number);
}

static bool convert(const TsParam *param, const char *text, TsValue *value)
{
    if (is_text(param)) {
        value->text = text;
        return true;
    }
    return choices_of(param) ? read_choice(choices_of(param), text, &value->number)
                             : read_number(param, text, &value->number);
}

static bool refuse_value(const TsParam *param, const char *key, const char *text, GError **error)
{
    g_autofree char *valid = ts_recipe_valid_values(param);
    bool has_comma = !choices_of(param) && strchr(text, ',');
    return ts_refuse(error, "%s cannot be '%s'; it takes %s%s", key, ts_excerpt(text).text, valid,
                     has_comma ? "; numbers have no comma, and decimals follow a point" : "");
}

bool ts_step_goes_on(TsReader *reader)
{
    char next = ts_reader_peek(reader);
    return next && next != '|';
}

const char *ts_read_value(TsReader *reader, const char *key, const TsParam *param, GError **error)
{
    if (*reader->at != '=') {
        g_autofree char *valid = ts_recipe_valid_values(param);
        ts_refuse(error, "write %s=VALUE, without spaces; it takes %s", key, valid);
        return NULL;
    }
    reader->at++;
    if (!ts_reader_is_at_quote(reader))
        return is_text(param) ? ts_reader_take_until(reader, TS_BLANKS "|")
                              : ts_reader_take_word(reader, "|");
    const char *text = ts_reader_take_quoted(reader);
    if (!text)
        ts_refuse(error, "the quote after %s= is never closed", key);
    return text;
}

static bool read_argument(TsReader *reader, TsSettings *step, GError **error)
{
    g_autofree char *key = g_ascii_strdown(ts_reader_take_word(reader, "|="), -1);
    g_autofree char *x_key = g_strconcat(key, "-x", NULL);
    int x_index = ts_param_index(step->filter, x_key);
    bool both_axes = x_index >= 0 && step->filter->params[x_index]->axis == TS_AXIS_X;
    int index = both_axes ? x_index : ts_param_index(step->filter, key);
    if (index < 0)
        return refuse_key(step->filter, key, error);

    const TsParam *param = step->filter->params[index];
    const char *text = ts_read_value(reader, key, param, error);
    if (!text)
        return false;
    if (!convert(param, text, &step->values[index]))
        return refuse_value(param, key, text, error);
    if (both_axes)
        step->values[index + 1] = step->values[index];
    return true;
}

bool ts_read_arguments(TsReader *reader, TsSettings *step, GError **error)
{
    while (ts_step_goes_on(reader))
        if (!read_argument(reader, step, error))
            return false;
    TsError reason;
    return ts_settings_check(step, &reason) || ts_refuse(error, "%s", reason.message);
}

static void append_number(GString *out, double number)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t index = 0; index < G_N_ELEMENTS(formats); index++) {
        g_ascii_formatd(text, sizeof text, formats[index], number);
        if (g_ascii_strtod(text, NULL) == number)
            break;
    }
    g_string_append(out, text);
}

void ts_append_value(GString *out, const TsParam *param, TsValue value)
{
    if (is_text(param))
        ts_append_text(out, value.text ? value.text : "", TS_BLANKS "|");
    else if (choices_of(param))
        g_string_append(out, choices_of(param)[(int)value.number].key);
    else /* An XCF file rounds a limit to float, which may take it just out of the range. */
        append_number(out, CLAMP(value.number, param->min, param->max));
}

bool ts_value_is_initial(const TsParam *param, TsValue value)
{
    return is_text(param) ? g_strcmp0(value.text, param->initial.text) == 0
                          : value.number == param->initial.number;
}

void ts_append_arguments(GString *out, const TsSettings *step)
{
    for (int index = 0; step->filter->params[index]; index++) {
        const TsParam *param = step->filter->params[index];
        TsValue value = step->values[index];
        if (ts_value_is_initial(param, value))
            continue;
        bool both_axes = param->axis == TS_AXIS_X && value.number == step->values[index + 1].number;
        g_autofree char *key = both_axes ? ts_recipe_both_axes_key(param) : g_strdup(param->key);
        g_string_append_printf(out, " %s=", key);
        ts_append_value(out, param, value);
        index += both_axes;
    }
}
