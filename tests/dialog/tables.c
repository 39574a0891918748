/* The dialog's presets and mnemonics against the filters' descriptors. */
#include <glib.h>

#include "filters/filters.h"
#include "recipes/presets.h"

/* Smoothing, Gradient, Detail, Filter, Presets, Reset, Cancel, OK, Advanced and Split view. */
static const char DIALOG_MNEMONICS[] = "sgdfprcovw";

/* What is wrong with a preset, or NULL. */
static const char *flaw_of(const TsPreset *preset)
{
    const TsFilter *filter = ts_filter_find(preset->filter);
    if (!filter)
        return "no such filter";
    if (preset->values[G_N_ELEMENTS(preset->values) - 1].key)
        return "too many values";
    bool is_set[TS_MAX_PARAMS] = {0};
    for (const TsPresetValue *value = preset->values; value->key; value++) {
        int index = ts_param_index(filter, value->key);
        if (index < 0)
            return "no such key";
        if (is_set[index])
            return "a key comes twice";
        is_set[index] = true;
        TsParamType type = filter->params[index]->type;
        if ((type == TS_PARAM_CHOICE || type == TS_PARAM_TEXT) != (value->text != NULL))
            return "a value of the wrong type";
    }
    TsSettings settings = ts_preset_settings(preset, filter);
    return ts_settings_check(&settings, NULL) ? NULL : "an invalid value";
}

static void test_presets_are_valid(void)
{
    for (const TsPreset *preset = ts_presets; preset->label; preset++)
        if (flaw_of(preset))
            g_test_fail_printf("%s: %s", preset->label, flaw_of(preset));
}

static void test_mistyped_presets_are_noticed(void)
{
    static const TsPreset mistyped[] = {
        {"no such filter", "medain"},
        {"no such key", "gaussian", {{"sigma", 3}}},
        {"a key comes twice", "gaussian", {{"sigma-x", 3}, {"sigma-x", 3}}},
        {"a value of the wrong type", "gaussian", {{"sigma-x", .text = "3"}}},
        {"a value of the wrong type", "median", {{"shape", 1}}},
        {"an invalid value", "median", {{"shape", .text = "cirlce"}}},
        {"an invalid value", "median", {{"radius", 2.5}}},
        {"an invalid value", "median", {{"percentile", 350}}},
        {"an invalid value", "convolve", {{"kernel", .text = "1 2"}}},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(mistyped); index++)
        g_assert_cmpstr(flaw_of(&mistyped[index]), ==, mistyped[index].label);
}

static void test_mnemonics_are_unique(void)
{
    for (const TsFilter *const *filter = ts_filters; *filter; filter++) {
        g_autoptr(GString) taken = g_string_new(DIALOG_MNEMONICS);
        for (const TsParam *const *param = (*filter)->params; *param; param++) {
            const char *mark = strchr((*param)->label, '_');
            if (!mark || strchr(taken->str, g_ascii_tolower(mark[1])))
                g_test_fail_printf("%s: \"%s\" needs a mnemonic other than %s", (*filter)->name,
                                   (*param)->label, taken->str);
            else
                g_string_append_c(taken, g_ascii_tolower(mark[1]));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dialog/presets", test_presets_are_valid);
    g_test_add_func("/dialog/mistyped-presets", test_mistyped_presets_are_noticed);
    g_test_add_func("/dialog/mnemonics", test_mnemonics_are_unique);
    return g_test_run();
}
