#include "plugin/effect_presets.h"

#include <libgimp/gimp.h>

#include "gegl/translation.h"
#include "recipes/arguments.h"
#include "recipes/built_in.h"
#include "recipes/recipe.h"
#include "recipes/text_file.h"

/* GIMP gives up on a file at the first property that the operation lacks. */
static bool suits_an_effect(const TsRecipe *recipe)
{
    const TsSettings *step = recipe->steps;
    for (int index = 0; step->filter->params[index]; index++) {
        const TsParam *param = step->filter->params[index];
        if (param->needs_layers && !ts_value_is_initial(param, step->values[index]))
            return false;
    }
    return recipe->count == 1 && ts_map_index(step->filter) < 0 &&
           ts_output_count(step->filter) == 1;
}

static void append_value(GString *text, const TsParam *param, TsValue value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, "\n    (%s ", param->key);
    if (param->type == TS_PARAM_TEXT)
        gimp_config_string_append_escaped(text, value.text);
    else if (param->type == TS_PARAM_BOOL)
        g_string_append(text, value.number != 0 ? "yes" : "no");
    else /* a choice too: GIMP reads its number as it reads its key */
        g_string_append(text, g_ascii_dtostr(number, sizeof number, value.number));
    g_string_append_c(text, ')');
}

/* Without a time it is a named preset, and is never taken for the last used values. */
static void append_entry(GString *text, const char *head, const TsSettings *step)
{
    g_string_append_printf(text, "\n%s\n    (time 0)", head);
    for (int index = 0; step->filter->params[index]; index++) {
        const TsParam *param = step->filter->params[index];
        if (!ts_value_is_initial(param, step->values[index]))
            append_value(text, param, step->values[index]);
    }
    g_string_append(text, ")\n");
}

static bool offer(const char *name, const TsSettings *step, GError **error)
{
    g_autofree char *type = g_strdup_printf("GimpGegl-tessera-%s-config", step->filter->name);
    g_autofree char *path = g_strdup_printf("%s/filters/%s.settings", gimp_directory(), type);
    g_autoptr(GString) head = g_string_new(NULL), text = g_string_new(NULL);
    g_string_printf(head, "(%s ", type);
    gimp_config_string_append_escaped(head, name);
    if (!ts_text_file_read(path, text, error))
        return false;
    if (strstr(text->str, head->str))
        return true;
    append_entry(text, head->str, step);
    return ts_text_file_replace(path, text, error);
}

void ts_effect_presets_offer(void)
{
    for (const TsBuiltInPreset *preset = ts_built_in_presets; preset->name; preset++) {
        g_autoptr(TsRecipe) recipe = ts_recipe_parse(preset->recipe, NULL);
        g_autoptr(GError) error = NULL;
        if (recipe && suits_an_effect(recipe) && !offer(_(preset->name), recipe->steps, &error))
            g_printerr("Tessera cannot offer a preset to a live effect: %s\n", error->message);
    }
}
