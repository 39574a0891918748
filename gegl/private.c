/* GIMP lists every operation that has a name and is not of the category "hidden", and since 3.2 it
 * makes no effect of a hidden one. So the hidden operation has a factory, which has no name but an
 * alias, and whose constructor returns the operation. */
#include "gegl/private.h"

#include <gegl-plugin.h>

static char *type_name_of(const char *name, const char *suffix)
{
    return g_strdelimit(g_strconcat(name, suffix, NULL), ":.", '-');
}

static GType type_of(const char *name)
{
    g_autofree char *type_name = type_name_of(name, "");
    return g_type_from_name(type_name);
}

static GObject *construct(GType factory, guint count, GObjectConstructParam *properties)
{
    const GeglOperationClass *klass = g_type_class_peek(factory);
    GObjectClass *parent = g_type_class_peek(GEGL_TYPE_OPERATION_FILTER);
    return parent->constructor(type_of(klass->compat_name), count, properties);
}

/* No name may be set before GEGL asks for the classes, or it takes its list to be complete. */
static void factory_class_init(gpointer klass, gpointer name)
{
    G_OBJECT_CLASS(klass)->constructor = construct;
    gegl_operation_class_set_key(klass, "compat-name", name);
    g_autofree char *hidden_name = g_strconcat(name, "-hidden", NULL);
    gegl_operation_class_set_keys(g_type_class_ref(type_of(name)), "name", hidden_name,
                                  "categories", "hidden", "title", "Tessera", "description",
                                  "Serves Tessera's plug-in", NULL);
}

static void register_type(const char *name, const char *suffix, const GTypeInfo *info)
{
    g_autofree char *type_name = type_name_of(name, suffix);
    g_type_register_static(GEGL_TYPE_OPERATION_FILTER, type_name, info, 0);
}

void ts_private_operation_register(const char *name, const GTypeInfo *info)
{
    GTypeInfo factory = {
        .class_size = sizeof(GeglOperationFilterClass),
        .class_init = factory_class_init,
        .class_data = g_intern_string(name),
        .instance_size = sizeof(GeglOperationFilter),
    };
    register_type(name, "", info);
    register_type(name, "-factory", &factory);
}

gboolean ts_private_operation_exists(const char *name)
{
    return type_of(name) != 0;
}
