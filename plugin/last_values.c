#include "plugin/last_values.h"

#include <libgimp/gimp.h>

#include "gegl/properties.h"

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

static GObject *dialog_config_new(void)
{
    static GType type;
    if (!type) {
        GParamSpec *spec = g_param_spec_string("filter", NULL, NULL, NULL, G_PARAM_READWRITE);
        type = gimp_config_type_register(G_TYPE_OBJECT, "TesseraLast", &spec, 1);
    }
    return g_object_new(type, NULL);
}

char *ts_last_filter_name(void)
{
    g_autoptr(GObject) config = dialog_config_new();
    load(config, "dialog");
    char *name;
    g_object_get(config, "filter", &name, NULL);
    return name;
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

void ts_remember_settings(const TsSettings *settings)
{
    g_autoptr(GObject) values = filter_config_new(settings->filter);
    ts_settings_to_object(settings, values);
    save(values, settings->filter->name);

    g_autoptr(GObject) dialog = dialog_config_new();
    g_object_set(dialog, "filter", settings->filter->name, NULL);
    save(dialog, "dialog");
}
