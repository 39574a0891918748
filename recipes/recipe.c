#include "recipes/recipe.h"

#include <string.h>

#include "filters/filters.h"
#include "recipes/arguments.h"
#include "recipes/built_in.h"
#include "recipes/profile.h"

#define PRESET_FORM "preset name=\"NAME\""

enum { MAX_DEPTH = 8, LISTED_BYTES = 400 };

typedef struct {
    TsRecipe *recipe;
    const TsPresetFile *own;
    TsPresetFile *own_read_here;           /* at first need, since most recipes name no preset */
    const char *open_texts[MAX_DEPTH + 1]; /* the recipe, and the presets that it is amid */
    int depth;
} Parser;

/* NOLINTBEGIN(misc-no-recursion): a preset is a recipe, and MAX_DEPTH bounds that */
static bool read_steps(Parser *parser, const char *text, GError **error);

static bool refuse_filter(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        ts_list_append(names, (*filter)->name);
    g_string_append(names, "; or write " PRESET_FORM);
    if (!*name)
        return ts_refuse(error, "a filter's name is missing; the filters are %s", names->str);
    return ts_refuse(error, "there is no filter '%s'; the filters are %s", ts_excerpt(name).text,
                     names->str);
}

static bool refuse_preset(const TsPresetFile *own, GError **error)
{
    if (own->trouble)
        return ts_refuse(error, "it is not built in, and %s", own->trouble);
    g_autoptr(GString) names = g_string_new(NULL);
    guint listed = 0;
    for (; listed < own->entries->len && names->len < LISTED_BYTES; listed++)
        ts_list_append(names, ((const TsEntry *)own->entries->pdata[listed])->name);
    if (listed < own->entries->len)
        ts_list_append(names, "…");
    for (const TsBuiltInPreset *preset = ts_built_in_presets; preset->name; preset++)
        ts_list_append(names, preset->name);
    return ts_refuse(error, "there is none of that name; the presets are %s", names->str);
}

/* The user's own come first, so that a later release's built-in ones change no recipe. */
static bool expand(Parser *parser, const char *name, GError **error)
{
    if (!parser->own)
        parser->own = parser->own_read_here = ts_profile_read();
    const TsEntry *entry = ts_preset_file_find(parser->own, name);
    const TsBuiltInPreset *built_in = ts_built_in_find(name);
    if (!entry)
        return built_in ? read_steps(parser, built_in->recipe, error)
                        : refuse_preset(parser->own, error);
    bool is_outermost = parser->depth == 1 && parser->own_read_here;
    if (entry->flaw ? ts_refuse(error, "%s", entry->flaw)
                    : read_steps(parser, entry->recipe, error))
        return true;
    if (is_outermost)
        ts_preset_file_locate(parser->own, entry, error);
    return false;
}

static const char *read_preset_name(TsReader *reader, GError **error)
{
    static const TsParam name = {.key = "name", .type = TS_PARAM_TEXT};
    const char *key = ts_step_goes_on(reader) ? ts_reader_take_word(reader, "|=") : "";
    if (g_ascii_strcasecmp(key, name.key) == 0)
        return ts_read_value(reader, name.key, &name, error);
    ts_refuse(error, "write " PRESET_FORM);
    return NULL;
}

/* Further arguments change a preset that is one filter. */
static bool adjust(TsReader *reader, TsSettings *steps, int count, GError **error)
{
    if (count > 1 && ts_step_goes_on(reader))
        return ts_refuse(error, "it has several filters, so it takes no arguments");
    return ts_read_arguments(reader, steps, error);
}

static bool read_preset(Parser *parser, TsReader *reader, GError **error)
{
    TsRecipe *recipe = parser->recipe;
    int first = recipe->count;
    const char *name = read_preset_name(reader, error);
    if (!name)
        return false;
    if (expand(parser, name, error) &&
        adjust(reader, &recipe->steps[first], recipe->count - first, error))
        return true;
    return ts_refuse_within(error, "preset '%s'", ts_excerpt(name).text);
}

static bool read_step(Parser *parser, TsReader *reader, GError **error)
{
    const char *word = ts_step_goes_on(reader) ? ts_reader_take_word(reader, "|") : "";
    g_autofree char *name = g_ascii_strdown(word, -1);
    if (g_str_equal(name, "preset"))
        return read_preset(parser, reader, error);
    const TsFilter *filter = ts_filter_find(name);
    if (!filter)
        return refuse_filter(word, error);
    TsSettings *step = &parser->recipe->steps[parser->recipe->count++];
    *step = ts_settings_initial(filter);
    return ts_read_arguments(reader, step, error) || ts_refuse_within(error, "%s", name);
}

static bool open_text(Parser *parser, const char *text, GError **error)
{
    if (strlen(text) > TS_MAX_RECIPE_BYTES)
        return ts_refuse(error, "a recipe may have at most %d bytes", TS_MAX_RECIPE_BYTES);
    for (int depth = 0; depth < parser->depth; depth++)
        if (parser->open_texts[depth] == text)
            return ts_refuse(error, "it names itself");
    if (parser->depth > MAX_DEPTH)
        return ts_refuse(error, "presets may name each other at most %d deep", MAX_DEPTH);
    parser->open_texts[parser->depth++] = text;
    return true;
}

static bool read_steps(Parser *parser, const char *text, GError **error)
{
    if (!open_text(parser, text, error))
        return false;
    TsRecipe *recipe = parser->recipe;
    for (TsReader reader = {text, recipe->texts}; recipe->count < TS_MAX_RECIPE_STEPS;
         reader.at++) {
        if (!read_step(parser, &reader, error))
            return false;
        if (!*reader.at) {
            parser->depth--;
            return true;
        }
    }
    return ts_refuse(error, "a recipe may have at most %d filters", TS_MAX_RECIPE_STEPS);
}
/* NOLINTEND(misc-no-recursion) */

TsRecipe *ts_recipe_parse_with(const char *text, const TsPresetFile *own, GError **error)
{
    TsRecipe *recipe = g_new0(TsRecipe, 1);
    recipe->texts = g_string_chunk_new(256);
    Parser parser = {recipe, own};
    bool is_valid = read_steps(&parser, text, error);
    g_clear_pointer(&parser.own_read_here, ts_preset_file_free);
    if (is_valid)
        return recipe;
    ts_recipe_free(recipe);
    return NULL;
}

TsRecipe *ts_recipe_parse(const char *text, GError **error)
{
    return ts_recipe_parse_with(text, NULL, error);
}

void ts_recipe_free(TsRecipe *recipe)
{
    g_string_chunk_free(recipe->texts);
    g_free(recipe);
}

char *ts_recipe_print(const TsSettings *steps, int count)
{
    GString *text = g_string_new(NULL);
    for (int index = 0; index < count; index++) {
        g_string_append_printf(text, "%s%s", index ? " | " : "", steps[index].filter->name);
        ts_append_arguments(text, &steps[index]);
    }
    return g_string_free(text, FALSE);
}
