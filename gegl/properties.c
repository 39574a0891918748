#include "gegl/properties.h"

#include <gegl-plugin.h>
#include <math.h>

#include "gegl/translation.h"

/* GIMP takes an enum's value names for the labels, and its nicks for the keys. */
static GType register_choices(const TsFilter *filter, const TsParam *param)
{
    g_autofree char *name = g_strdup_printf("Tessera-%s-%s", filter->name, param->key);
    GType type = g_type_from_name(name);
    if (type)
        return type;
    int count = ts_choice_count(param);
    GEnumValue *values = g_new0(GEnumValue, count + 1);
    for (int index = 0; index < count; index++)
        values[index] =
            (GEnumValue){index, _(param->choices[index].label), param->choices[index].key};
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the type keeps its values for good */
    return g_enum_register_static(g_intern_string(name), values);
}

/* An effect above another is given linear float, not the layer's numbers. */
static int initial_choice(const TsParam *param)
{
    int initial = (int)param->initial.number;
    bool is_stored = g_str_equal(param->key, "light") && initial == TS_LIGHT_STORED;
    return is_stored ? TS_LIGHT_PERCEPTUAL : initial;
}

/* GIMP's dialog rounds what is typed to these. The least value keeps three figures. */
static int decimals_of(const TsParam *param)
{
    int usual = param->in_pixels || param->is_angle ? 4 : 6;
    return param->min > 0 ? MAX(usual, 2 + (int)ceil(-log10(param->min) - 1e-9)) : usual;
}

static GParamSpec *real_spec_new(const TsParam *param, const char *label, double gamma)
{
    /* An XCF file rounds a limit to float, and GObject would drop it if that left the range. */
    double min = fmin(param->min, (float)param->min), max = fmax(param->max, (float)param->max);
    GParamSpec *spec = gegl_param_spec_double(
        param->key, label, _(param->help), min, max, param->initial.number,
        MAX(param->slider_min, param->min), param->slider_max, gamma, G_PARAM_READWRITE);
    double step = param->slider_max > 10 ? 0.1 : param->slider_max > 0.5 ? 0.01 : 0.001;
    gegl_param_spec_double_set_digits(GEGL_PARAM_SPEC_DOUBLE(spec), decimals_of(param));
    gegl_param_spec_double_set_steps(GEGL_PARAM_SPEC_DOUBLE(spec), step, 10 * step);
    return spec;
}

static GParamSpec *bare_spec_new(const TsFilter *filter, const TsParam *param, const char *label)
{
    double gamma = param->in_pixels ? 2 : 1;
    switch (param->type) {
    case TS_PARAM_INT:
        return gegl_param_spec_int(param->key, label, _(param->help), (int)param->min,
                                   (int)param->max, (int)param->initial.number,
                                   (int)MAX(param->slider_min, param->min), (int)param->slider_max,
                                   gamma, G_PARAM_READWRITE);
    case TS_PARAM_REAL:
        return real_spec_new(param, label, gamma);
    case TS_PARAM_CHOICE:
        return gegl_param_spec_enum(param->key, label, _(param->help),
                                    register_choices(filter, param), initial_choice(param),
                                    G_PARAM_READWRITE);
    case TS_PARAM_BOOL:
        return g_param_spec_boolean(param->key, label, _(param->help), param->initial.number != 0,
                                    G_PARAM_READWRITE);
    default:
        return g_param_spec_string(param->key, label, _(param->help), param->initial.text,
                                   G_PARAM_READWRITE);
    }
}

GParamSpec *ts_param_spec_new(const TsFilter *filter, const TsParam *param)
{
    g_autofree char *label = ts_param_plain_label(param);
    GParamSpec *spec = bare_spec_new(filter, param, label);
    if (param->in_pixels)
        gegl_param_spec_set_property_key(spec, "unit", "pixel-distance");
    if (param->is_angle) { /* which gets GIMP's dial */
        gegl_param_spec_set_property_key(spec, "unit", "degree");
        gegl_param_spec_set_property_key(spec, "direction", "cw");
    }
    if (param->axis != TS_AXIS_NONE)
        gegl_param_spec_set_property_key(spec, "axis", param->axis == TS_AXIS_X ? "x" : "y");
    if (param->type == TS_PARAM_TEXT)
        gegl_param_spec_set_property_key(spec, "multiline", "true");
    return spec;
}

char *ts_param_plain_label(const TsParam *param)
{
    GString *label = g_string_new(_(param->label));
    g_string_replace(label, "_", "", 1);
    return g_string_free(label, FALSE);
}

TsSettings ts_settings_copy(const TsSettings *settings)
{
    TsSettings copy = *settings;
    for (int index = 0; index < TS_MAX_PARAMS; index++)
        copy.values[index].text = g_strdup(copy.values[index].text);
    return copy;
}

bool ts_settings_equal(const TsSettings *a, const TsSettings *b)
{
    bool same = a->filter == b->filter;
    for (int index = 0; same && a->filter->params[index]; index++)
        same = a->values[index].number == b->values[index].number &&
               g_strcmp0(a->values[index].text, b->values[index].text) == 0;
    return same;
}

void ts_settings_clear(TsSettings *settings)
{
    for (int index = 0; index < TS_MAX_PARAMS; index++) {
        g_free((char *)settings->values[index].text);
        settings->values[index].text = NULL;
    }
}

TsValue ts_value_from_gvalue(const TsParam *param, const GValue *value)
{
    if (param->type == TS_PARAM_TEXT)
        return (TsValue){.text = g_value_dup_string(value)};
    if (param->type == TS_PARAM_MAP) {
        int drawable = 0;
        if (G_VALUE_HOLDS_OBJECT(value) && g_value_get_object(value))
            g_object_get(g_value_get_object(value), "id", &drawable, NULL);
        return (TsValue){.number = drawable};
    }
    if (G_VALUE_HOLDS_STRING(value)) {
        const char *key = g_value_get_string(value);
        return (TsValue){.number = ts_choice_index(param, key ? key : "")};
    }
    if (G_VALUE_HOLDS_ENUM(value))
        return (TsValue){.number = g_value_get_enum(value)};
    if (G_VALUE_HOLDS_BOOLEAN(value))
        return (TsValue){.number = g_value_get_boolean(value) != FALSE};
    if (G_VALUE_HOLDS_INT(value))
        return (TsValue){.number = g_value_get_int(value)};
    return (TsValue){.number = g_value_get_double(value)};
}

void ts_value_to_gvalue(const TsParam *param, TsValue from, GValue *value)
{
    if (param->type == TS_PARAM_MAP)
        return;
    if (param->type == TS_PARAM_TEXT)
        g_value_set_string(value, from.text);
    else if (G_VALUE_HOLDS_STRING(value))
        g_value_set_string(value, param->choices[(int)from.number].key);
    else if (G_VALUE_HOLDS_ENUM(value))
        g_value_set_enum(value, (int)from.number);
    else if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, from.number != 0);
    else if (G_VALUE_HOLDS_INT(value))
        g_value_set_int(value, (int)from.number);
    else
        g_value_set_double(value, from.number);
}

TsValue ts_value_from_object(const TsParam *param, GObject *object)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(object, param->key, &value);
    return ts_value_from_gvalue(param, &value);
}

void ts_value_to_object(const TsParam *param, TsValue from, GObject *object)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_object_get_property(object, param->key, &value); /* for its type */
    ts_value_to_gvalue(param, from, &value);
    g_object_set_property(object, param->key, &value);
}

TsSettings ts_settings_from_object(const TsFilter *filter, GObject *object)
{
    TsSettings settings = {.filter = filter};
    for (int index = 0; filter->params[index]; index++)
        settings.values[index] = ts_value_from_object(filter->params[index], object);
    return settings;
}

void ts_settings_to_object(const TsSettings *settings, GObject *object)
{
    for (int index = 0; settings->filter->params[index]; index++) {
        const TsParam *param = settings->filter->params[index];
        if (g_object_class_find_property(G_OBJECT_GET_CLASS(object), param->key))
            ts_value_to_object(param, settings->values[index], object);
    }
}
