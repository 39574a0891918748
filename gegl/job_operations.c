#include "gegl/job_operations.h"

#include <gegl-plugin.h>

#include "gegl/history.h"
#include "gegl/jobs.h"
#include "gegl/private.h"

enum { ORDER = 1, RENAME, AWAITED, NEWS, OWNER };

typedef struct {
    GeglOperationFilter parent;
    GeglBuffer *result; /* until there is one, the input passes through */
} JobOperation;

static GeglBuffer *result_of(GeglOperation *operation)
{
    return ((JobOperation *)operation)->result;
}

static void start(GeglOperation *operation, const char *text)
{
    GeglNode *layer = operation->node ? gegl_operation_get_source_node(operation, "input") : NULL;
    if (!layer || !text)
        return;
    gegl_node_get_bounding_box(operation->node); /* which settles the formats */
    const Babl *format = gegl_operation_get_source_format(operation, "input");
    TsOrder order;
    if (format && ts_order_from_text(text, &order))
        ts_jobs_start(&order, layer, format);
}

static void rename_repeat(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text ? text : "", " ", 2);
    if (g_strv_length(words) == 2)
        ts_history_rename(words[0], words[1]);
}

static void set_property(GObject *object, guint id, const GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec)
{
    JobOperation *self = (JobOperation *)object;
    if (id == ORDER)
        start(GEGL_OPERATION(self), g_value_get_string(value));
    if (id == RENAME)
        rename_repeat(g_value_get_string(value));
    if (id == OWNER && !self->result)
        self->result = ts_jobs_collect(g_value_get_int(value));
}

/* Nothing that was set reads back, so no copy of the effect repeats it. */
static void get_property(G_GNUC_UNUSED GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == NEWS)
        g_value_take_string(value, ts_jobs_news());
    else if (id == AWAITED) /* GIMP waits in a main loop inside its own */
        g_value_set_boolean(value, g_main_depth() > 1);
    else
        g_param_value_set_default(spec, value);
}

static void prepare(GeglOperation *operation)
{
    GeglBuffer *result = result_of(operation);
    gegl_operation_set_format(operation, "output",
                              result ? gegl_buffer_get_format(result)
                                     : gegl_operation_get_source_format(operation, "input"));
}

static GeglRectangle get_bounding_box(GeglOperation *operation)
{
    GeglBuffer *result = result_of(operation);
    const GeglRectangle *box = result ? gegl_buffer_get_extent(result)
                                      : gegl_operation_source_get_bounding_box(operation, "input");
    return box ? *box : (GeglRectangle){0};
}

static gboolean process(GeglOperation *operation, GeglOperationContext *context, const char *pad,
                        G_GNUC_UNUSED const GeglRectangle *region, G_GNUC_UNUSED int level)
{
    GeglBuffer *result = result_of(operation);
    gegl_operation_context_set_object(context, pad,
                                      result ? G_OBJECT(result)
                                             : gegl_operation_context_get_object(context, "input"));
    return TRUE;
}

static void finalize(GObject *object)
{
    g_clear_object(&((JobOperation *)object)->result);
    G_OBJECT_CLASS(g_type_class_peek(GEGL_TYPE_OPERATION_FILTER))->finalize(object);
}

static void class_init(gpointer klass)
{
    GObjectClass *object = klass;
    object->set_property = set_property;
    object->get_property = get_property;
    object->finalize = finalize;
    GeglOperationClass *operation = klass;
    operation->prepare = prepare;
    operation->get_bounding_box = get_bounding_box;
    operation->process = process;
}

/* GIMP expects every property to be writable. */
static void install_text(gpointer klass, guint id, const char *name)
{
    g_object_class_install_property(klass, id,
                                    g_param_spec_string(name, name, name, "", G_PARAM_READWRITE));
}

static void start_class_init(gpointer klass, G_GNUC_UNUSED gpointer data)
{
    const char *name = TS_START_AWAITED;
    class_init(klass);
    g_object_class_install_property(
        klass, AWAITED, g_param_spec_boolean(name, name, name, TRUE, G_PARAM_READWRITE));
    install_text(klass, ORDER, TS_START_ORDER);
    install_text(klass, RENAME, TS_START_RENAME);
}

static void result_class_init(gpointer klass, G_GNUC_UNUSED gpointer data)
{
    const char *name = TS_RESULT_OWNER;
    class_init(klass);
    install_text(klass, NEWS, TS_RESULT_NEWS);
    g_object_class_install_property(
        klass, OWNER, g_param_spec_int(name, name, name, 0, G_MAXINT, 0, G_PARAM_READWRITE));
}

static void register_operation(const char *name, GClassInitFunc init)
{
    GTypeInfo info = {
        .class_size = sizeof(GeglOperationFilterClass),
        .class_init = init,
        .instance_size = sizeof(JobOperation),
    };
    ts_private_operation_register(name, &info);
}

bool ts_job_operations_register(void)
{
    if (ts_private_operation_exists(TS_START_OPERATION))
        return false;
    register_operation(TS_START_OPERATION, start_class_init);
    register_operation(TS_RESULT_OPERATION, result_class_init);
    return true;
}
