/* bench:copy, an operation that only copies its input, tile to tile, on all threads: the least that
 * any filter costs inside GIMP. */
#include <gegl-plugin.h>

G_MODULE_EXPORT const GeglModuleInfo *gegl_module_query(GTypeModule *module);
G_MODULE_EXPORT gboolean gegl_module_register(GTypeModule *module);

static void prepare(GeglOperation *operation)
{
    const Babl *format = gegl_operation_get_source_format(operation, "input");
    if (!format)
        format = babl_format("RGBA float");
    gegl_operation_set_format(operation, "input", format);
    gegl_operation_set_format(operation, "output", format);
}

static gboolean process(GeglOperation *operation, void *input, void *output, glong pixels,
                        G_GNUC_UNUSED const GeglRectangle *rect, G_GNUC_UNUSED int level)
{
    const Babl *format = gegl_operation_get_format(operation, "output");
    memcpy(output, input, (size_t)pixels * babl_format_get_bytes_per_pixel(format));
    return TRUE;
}

static void class_init(gpointer klass, G_GNUC_UNUSED gpointer data)
{
    GEGL_OPERATION_CLASS(klass)->prepare = prepare;
    GEGL_OPERATION_CLASS(klass)->want_in_place = FALSE;
    GEGL_OPERATION_POINT_FILTER_CLASS(klass)->process = process;
    gegl_operation_class_set_keys(klass, "name", "bench:copy", "title", "Copy", "categories",
                                  "misc", "description", "Copies", NULL);
}

const GeglModuleInfo *gegl_module_query(G_GNUC_UNUSED GTypeModule *module)
{
    static const GeglModuleInfo info = {GEGL_MODULE_ABI_VERSION};
    return &info;
}

gboolean gegl_module_register(GTypeModule *module)
{
    GTypeInfo info = {
        .class_size = sizeof(GeglOperationPointFilterClass),
        .class_init = class_init,
        .instance_size = sizeof(GeglOperationPointFilter),
    };
    g_type_module_register_type(module, GEGL_TYPE_OPERATION_POINT_FILTER, "BenchCopy", &info, 0);
    return TRUE;
}
