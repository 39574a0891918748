#include "bin/list.h"

#include <stdio.h>

#include "filters/filters.h"
#include "recipes/arguments.h"
#include "recipes/presets.h"

static void print_param(const TsParam *param)
{
    g_autoptr(GString) setting = g_string_new(param->key);
    g_string_append_c(setting, '=');
    ts_append_value(setting, param,
                    param->type == TS_PARAM_MAP ? (TsValue){.text = "FILE"} : param->initial);
    g_autofree char *valid = ts_recipe_valid_values(param);
    g_autofree char *both = ts_recipe_both_axes_key(param);
    printf("    %-21s %s", setting->str, valid);
    if (both)
        printf("; %s sets both axes", both);
    putchar('\n');
}

/* As a recipe names it, and then what that stands for. */
static void print_preset(const TsPreset *preset)
{
    g_autoptr(GString) text = g_string_new("preset name=");
    ts_append_text(text, preset->name, TS_BLANKS "|");
    g_string_append_printf(text, "%s\n%s", preset->is_own ? " (your own)" : "", preset->recipe);
    g_string_replace(text, "\n", "\n    ", 0);
    puts(text->str);
}

void ts_list_print(void)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        printf("%s: %s\n", (*filter)->name, (*filter)->purpose);
        for (const TsParam *const *param = (*filter)->params; *param; param++)
            print_param(*param);
    }
    g_autoptr(GPtrArray) presets = ts_presets_list();
    for (guint index = 0; index < presets->len; index++) {
        const TsPreset *preset = presets->pdata[index];
        if (!preset->damage) {
            print_preset(preset);
            continue;
        }
        fflush(stdout);
        fprintf(stderr, "tessera: '%s' is damaged: %s\n", preset->name, preset->damage);
    }
}
