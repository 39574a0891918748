#include "gegl/cut_out.h"

#include <gegl-plugin.h>

#include "gegl/private.h"

enum { X = 1, Y, WIDTH, HEIGHT, LEFT, TOP, PROPERTY_END };

typedef struct {
    GeglOperationFilter parent;
    int values[PROPERTY_END];
} CutOut;

static void set_property(GObject *object, guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec)
{
    ((CutOut *)object)->values[id] = g_value_get_int(value);
}

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
    g_value_set_int(value, ((CutOut *)object)->values[id]);
}

static void prepare(GeglOperation *operation)
{
    gegl_operation_set_format(operation, "output",
                              gegl_operation_get_source_format(operation, "input"));
}

static GeglRectangle get_bounding_box(GeglOperation *operation)
{
    const int *values = ((CutOut *)operation)->values;
    return (GeglRectangle){values[X] - values[LEFT], values[Y] - values[TOP], values[WIDTH],
                           values[HEIGHT]};
}

static GeglRectangle get_required(GeglOperation *operation, G_GNUC_UNUSED const char *pad,
                                  const GeglRectangle *rect)
{
    const int *values = ((CutOut *)operation)->values;
    return (GeglRectangle){rect->x + values[LEFT], rect->y + values[TOP], rect->width,
                           rect->height};
}

static GeglRectangle get_invalidated(GeglOperation *operation, G_GNUC_UNUSED const char *pad,
                                     G_GNUC_UNUSED const GeglRectangle *rect)
{
    return get_bounding_box(operation);
}

static gboolean process(GeglOperation *operation, GeglBuffer *input, GeglBuffer *output,
                        const GeglRectangle *region, G_GNUC_UNUSED int level)
{
    GeglRectangle from = get_required(operation, "input", region);
    gegl_buffer_copy(input, &from, GEGL_ABYSS_NONE, output, region);
    return TRUE;
}

static void class_init(gpointer klass, G_GNUC_UNUSED gpointer data)
{
    static const char *const names[] = {[X] = "x", "y", "width", "height", "left", "top"};
    G_OBJECT_CLASS(klass)->set_property = set_property;
    G_OBJECT_CLASS(klass)->get_property = get_property;
    for (int id = X; id < PROPERTY_END; id++)
        g_object_class_install_property(klass, id,
                                        g_param_spec_int(names[id], names[id], names[id], 0,
                                                         G_MAXINT / 4, 0, G_PARAM_READWRITE));

    GeglOperationClass *operation = klass;
    operation->prepare = prepare;
    operation->get_bounding_box = get_bounding_box;
    operation->get_required_for_output = get_required;
    operation->get_invalidated_by_change = get_invalidated;
    ((GeglOperationFilterClass *)klass)->process = process;
}

void ts_cut_out_register(void)
{
    GTypeInfo info = {
        .class_size = sizeof(GeglOperationFilterClass),
        .class_init = class_init,
        .instance_size = sizeof(CutOut),
    };
    ts_private_operation_register(TS_CUT_OUT_OPERATION, &info);
}
