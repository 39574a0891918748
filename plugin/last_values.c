#include "plugin/last_values.h"

#include <libgimp/gimp.h>

#include "batch/batch.h"
#include "filters/filters.h"
#include "gegl/properties.h"

enum { USUAL_QUALITY = 90 };

static GFile *settings_file(const char *name)
{
    g_autofree char *basename = g_strdup_printf("tessera-%s.last", name);
    return gimp_directory_file("plug-in-settings", basename, NULL);
}

/* A missing or damaged file leaves the values that it did not set. */
static void load(GObject *config, const char *name)
{
    g_autoptr(GFile) file = settings_file(name);
    gimp_config_deserialize_file(GIMP_CONFIG(config), file, NULL, NULL);
}

static void save(GObject *config, const char *name)
{
    g_autoptr(GFile) file = settings_file(name);
    g_autoptr(GError) error = NULL;
    if (!gimp_config_serialize_to_file(GIMP_CONFIG(config), file, "Tessera's last used values",
                                       NULL, NULL, &error))
        g_printerr("Tessera cannot remember its settings: %s\n", error->message);
}

static GObject *filter_config_new(const TsFilter *filter)
{
    g_autofree char *type_name = g_strconcat("TesseraLast-", filter->name, NULL);
    GType type = g_type_from_name(type_name);
    if (!type) {
        GParamSpec *specs[TS_MAX_PARAMS];
        int count = ts_param_count(filter);
        for (int index = 0; index < count; index++)
            specs[index] = ts_param_spec_new(filter, filter->params[index]);
        type = gimp_config_type_register(G_TYPE_OBJECT, type_name, specs, count);
    }
    return g_object_new(type, NULL);
}

TsSettings ts_last_settings(const TsFilter *filter)
{
    TsSettings initial = ts_settings_initial(filter);
    g_autoptr(GObject) config = filter_config_new(filter);
    ts_settings_to_object(&initial, config);
    load(config, filter->name);

    TsSettings last = ts_settings_from_object(filter, config);
    if (ts_settings_check(&last, NULL))
        return last;
    ts_settings_clear(&last);
    return ts_settings_copy(&initial);
}

static void remember_settings(const TsSettings *settings)
{
    g_autoptr(GObject) values = filter_config_new(settings->filter);
    ts_settings_to_object(settings, values);
    save(values, settings->filter->name);
}

static GParamSpec *text_spec(const char *key)
{
    return g_param_spec_string(key, NULL, NULL, NULL, G_PARAM_READWRITE);
}

static GParamSpec *count_spec(const char *key)
{
    return g_param_spec_int(key, NULL, NULL, 0, G_MAXINT, 0, G_PARAM_READWRITE);
}

static GParamSpec *real_spec(const char *key, double initial)
{
    return g_param_spec_double(key, NULL, NULL, 0, G_MAXDOUBLE, initial, G_PARAM_READWRITE);
}

static GParamSpec *flag_spec(const char *key)
{
    return g_param_spec_boolean(key, NULL, NULL, FALSE, G_PARAM_READWRITE);
}

static const char *const source_keys[] = {"mask-source", "source"};
static const char *const result_keys[] = {"mask-result", "result"};

/* `steps` is a recipe if there are several, and `switches` has a 1 or a 0 for each. */
static GObject *load_dialog_config(void)
{
    static GType type;
    if (!type) {
        GParamSpec *specs[] = {text_spec("filter"),           text_spec("steps"),
                               text_spec("switches"),         count_spec("current"),
                               text_spec(source_keys[true]),  text_spec(result_keys[true]),
                               text_spec(source_keys[false]), text_spec(result_keys[false])};
        type = gimp_config_type_register(G_TYPE_OBJECT, "TesseraLast", specs, G_N_ELEMENTS(specs));
    }
    GObject *config = g_object_new(type, NULL);
    load(config, "dialog");
    return config;
}

/* Never NULL. Free it. */
static char *text_of(GObject *config, const char *key)
{
    char *text;
    g_object_get(config, key, &text, NULL);
    return text ? text : g_strdup("");
}

static int choice_of(GObject *config, const char *key, const TsParam *param)
{
    g_autofree char *choice = text_of(config, key);
    return MAX(ts_choice_index(param, choice), 0);
}

static TsSteps last_lone_step(GObject *config)
{
    g_autofree char *name = text_of(config, "filter");
    const TsFilter *filter = ts_filter_find(name);
    TsSettings settings = ts_last_settings(filter ? filter : ts_filters[0]);
    TsSteps steps = ts_steps_of(&settings, 1);
    ts_settings_clear(&settings);
    return steps;
}

/* NULL if there is none that is valid. */
static TsRecipe *recipe_in(GObject *config)
{
    g_autofree char *text = text_of(config, "steps");
    return ts_recipe_parse(text, NULL);
}

static TsSteps switched_steps(const TsRecipe *recipe, GObject *config)
{
    g_autofree char *switches = text_of(config, "switches");
    TsSteps steps = ts_steps_of(recipe->steps, recipe->count);
    for (int index = 0; index < steps.count && switches[index]; index++)
        steps.is_off[index] = switches[index] == '0';
    g_object_get(config, "current", &steps.current, NULL);
    steps.current = MIN(steps.current, steps.count - 1);
    return steps;
}

static TsSteps last_steps(GObject *config)
{
    g_autoptr(TsRecipe) recipe = recipe_in(config);
    return recipe && recipe->count > 1 ? switched_steps(recipe, config) : last_lone_step(config);
}

TsWish ts_last_wish(bool for_layers)
{
    g_autoptr(GObject) config = load_dialog_config();
    return (TsWish){last_steps(config),
                    choice_of(config, source_keys[for_layers], &ts_source_param),
                    choice_of(config, result_keys[for_layers], &ts_result_param)};
}

/* A step that is off may be invalid, and would cost the others. */
static void store_valid_steps(const TsSteps *steps, GObject *config)
{
    TsSettings valid[TS_MAX_RECIPE_STEPS];
    char switches[TS_MAX_RECIPE_STEPS + 1] = "";
    int count = 0;
    for (int index = 0; index < steps->count; index++) {
        if (!ts_settings_check(&steps->settings[index], NULL))
            continue;
        switches[count] = steps->is_off[index] ? '0' : '1';
        valid[count++] = steps->settings[index];
    }
    g_autofree char *recipe = count ? ts_recipe_print(valid, count) : NULL;
    g_object_set(config, "steps", recipe, "switches", count > 1 ? switches : NULL, "current",
                 steps->current, NULL);
}

static void store_steps(const TsSteps *steps, GObject *config)
{
    store_valid_steps(steps, config);
    const char *first = NULL;
    for (const TsSettings *step = steps->settings; step < steps->settings + steps->count; step++) {
        if (!ts_settings_check(step, NULL))
            continue;
        remember_settings(step);
        first = first ? first : step->filter->name;
    }
    g_object_set(config, "filter", first, NULL);
}

void ts_remember_wish(const TsWish *wish, bool for_layers, bool is_fixed)
{
    g_autoptr(GObject) config = load_dialog_config();
    if (is_fixed) {
        remember_settings(&wish->steps.settings[0]);
        g_object_set(config, "filter", wish->steps.settings[0].filter->name, NULL);
    } else {
        store_steps(&wish->steps, config);
    }
    g_object_set(config, source_keys[for_layers], ts_source_param.choices[wish->source].key,
                 result_keys[for_layers], ts_result_param.choices[wish->result].key, NULL);
    save(config, "dialog");
}

GObject *ts_last_batch_values(void)
{
    static const char *const texts[] = {"folder", "output", "format", "compression"};
    GParamSpec *specs[] = {
        text_spec("folder"),
        flag_spec("recursive"),
        text_spec("output"),
        text_spec("format"),
        text_spec("compression"),
        g_param_spec_int("quality", NULL, NULL, 1, TS_MAX_QUALITY, USUAL_QUALITY,
                         G_PARAM_READWRITE),
        flag_spec("strict"),
        flag_spec("force"),
        text_spec("steps"),
        text_spec("switches"),
        count_spec("current"),
    };
    GType type =
        gimp_config_type_register(G_TYPE_OBJECT, "TesseraBatch", specs, G_N_ELEMENTS(specs));
    GObject *values = g_object_new(type, NULL);
    gimp_config_reset(GIMP_CONFIG(values));
    load(values, "batch");
    for (size_t index = 0; index < G_N_ELEMENTS(texts); index++) {
        g_autofree char *text = text_of(values, texts[index]);
        g_object_set(values, texts[index], text, NULL);
    }
    g_object_set(values, "force", FALSE, NULL);
    return values;
}

TsSteps ts_last_batch_steps(GObject *values, const TsSteps *otherwise)
{
    g_autoptr(TsRecipe) recipe = recipe_in(values);
    return recipe ? switched_steps(recipe, values) : ts_steps_copy(otherwise);
}

void ts_remember_batch(GObject *values, const TsSteps *steps)
{
    store_valid_steps(steps, values);
    save(values, "batch");
}

static GObject *window_config_new(void)
{
    static GType type;
    if (!type) {
        GParamSpec *specs[] = {count_spec("width"),    count_spec("height"),
                               flag_spec("maximized"), real_spec("zoom", 1),
                               flag_spec("split"),     real_spec("divider", 0.5)};
        type =
            gimp_config_type_register(G_TYPE_OBJECT, "TesseraWindow", specs, G_N_ELEMENTS(specs));
    }
    return g_object_new(type, NULL);
}

TsHabits ts_last_habits(void)
{
    g_autoptr(GObject) config = window_config_new();
    gimp_config_reset(GIMP_CONFIG(config));
    load(config, "window");
    TsHabits habits;
    gboolean is_maximized, is_split;
    g_object_get(config, "width", &habits.width, "height", &habits.height, "maximized",
                 &is_maximized, "zoom", &habits.view.zoom, "split", &is_split, "divider",
                 &habits.view.divider, NULL);
    habits.is_maximized = is_maximized;
    habits.view.is_split = is_split;
    return habits;
}

void ts_remember_habits(const TsHabits *habits)
{
    g_autoptr(GObject) config = window_config_new();
    g_object_set(config, "width", habits->width, "height", habits->height, "maximized",
                 habits->is_maximized, "zoom", habits->view.zoom, "split", habits->view.is_split,
                 "divider", habits->view.divider, NULL);
    save(config, "window");
}
