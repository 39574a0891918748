/* GIMP lists every operation that has a name and is not of the category "hidden", and since 3.2 it
 * makes no effect of a hidden one. So the hidden operation has a factory, which has no name but an
 * alias, and whose constructor returns the operation. */
#include "gegl/private.h"

#include <gegl-plugin.h>

typedef struct {
    GeglOperationFilterClass parent;
    GType product;
} FactoryClass;

static GObject *construct(GType factory, guint count, GObjectConstructParam *properties)
{
    const FactoryClass *klass = g_type_class_peek(factory);
    GObjectClass *parent = g_type_class_peek(GEGL_TYPE_OPERATION_FILTER);
    return parent->constructor(klass->product, count, properties);
}

static GType register_type(const char *name, const char *suffix, const GTypeInfo *info)
{
    g_autofree char *type_name = g_strdelimit(g_strconcat(name, suffix, NULL), ":.", '-');
    return g_type_register_static(GEGL_TYPE_OPERATION_FILTER, type_name, info, 0);
}

void ts_private_operation_register(const char *name, const GTypeInfo *info)
{
    GType product = register_type(name, "", info);
    g_autofree char *hidden_name = g_strconcat(name, "-hidden", NULL);
    gegl_operation_class_set_keys(g_type_class_ref(product), "name", hidden_name, "categories",
                                  "hidden", "title", "Tessera", "description",
                                  "Serves Tessera's plug-in", NULL);

    GTypeInfo plain = {sizeof(FactoryClass), .instance_size = sizeof(GeglOperationFilter)};
    FactoryClass *factory = g_type_class_ref(register_type(name, "-factory", &plain));
    factory->product = product;
    G_OBJECT_CLASS(factory)->constructor = construct;
    gegl_operation_class_set_key(GEGL_OPERATION_CLASS(factory), "compat-name", name);
}

gboolean ts_private_operation_exists(const char *name)
{
    g_autofree char *type_name = g_strdelimit(g_strdup(name), ":.", '-');
    return g_type_from_name(type_name) != 0;
}
