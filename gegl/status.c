#include "gegl/status.h"

#include <gegl-plugin.h>

#include "engine/engine.h"
#include "gegl/private.h"

/* GIMP shows the user this log domain's messages. */
#define SHOWN_DOMAIN "GEGL"

static int failures;

void ts_status_count_failure(void)
{
    g_atomic_int_inc(&failures);
}

void ts_status_say_unfiltered(const TsSettings *settings, const TsError *reason)
{
    /* A kernel is invalid for most of the time that it is being typed: no pop-up for that. */
    const char *domain = ts_settings_check(settings, NULL) ? SHOWN_DOMAIN : "Tessera";
    g_log(domain, G_LOG_LEVEL_MESSAGE, "Tessera's %s left the pixels unfiltered: %s",
          settings->filter->label, reason->message);
}

void ts_status_say_cpu_took_over(const TsError *reason)
{
    g_log(SHOWN_DOMAIN, G_LOG_LEVEL_MESSAGE, TS_CPU_TOOK_OVER, reason->message);
}

static void get_failures(G_GNUC_UNUSED GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                         G_GNUC_UNUSED GParamSpec *spec)
{
    g_value_set_int(value, g_atomic_int_get(&failures));
}

static void get_gpu(G_GNUC_UNUSED GObject *object, G_GNUC_UNUSED guint id, GValue *value,
                    G_GNUC_UNUSED GParamSpec *spec)
{
    g_value_set_int(value, ts_engine_start_gpu());
}

/* GIMP expects every property to be writable. */
static void ignore(G_GNUC_UNUSED GObject *object, G_GNUC_UNUSED guint id,
                   G_GNUC_UNUSED const GValue *value, G_GNUC_UNUSED GParamSpec *spec)
{
}

static gboolean pass_through(G_GNUC_UNUSED GeglOperation *operation, GeglOperationContext *context,
                             const char *pad, G_GNUC_UNUSED const GeglRectangle *region,
                             G_GNUC_UNUSED int level)
{
    gegl_operation_context_set_object(context, pad,
                                      gegl_operation_context_get_object(context, "input"));
    return TRUE;
}

typedef struct {
    const char *name;
    GObjectGetPropertyFunc answer;
} Probe;

static void class_init(gpointer klass, gpointer data)
{
    const Probe *probe = data;
    G_OBJECT_CLASS(klass)->get_property = probe->answer;
    G_OBJECT_CLASS(klass)->set_property = ignore;
    g_object_class_install_property(klass, 1,
                                    g_param_spec_int(TS_PROBE_ANSWER, "Answer", "The answer", 0,
                                                     G_MAXINT, 0, G_PARAM_READWRITE));
    GEGL_OPERATION_CLASS(klass)->process = pass_through;
}

static void register_probe(const Probe *probe)
{
    GTypeInfo info = {
        .class_size = sizeof(GeglOperationFilterClass),
        .class_init = class_init,
        .class_data = probe,
        .instance_size = sizeof(GeglOperationFilter),
    };
    ts_private_operation_register(probe->name, &info);
}

bool ts_status_register(void)
{
    static const Probe failures_probe = {TS_FAILURES_PROBE, get_failures};
    static const Probe gpu_probe = {TS_GPU_PROBE, get_gpu};
    if (ts_private_operation_exists(TS_FAILURES_PROBE))
        return false;
    register_probe(&failures_probe);
    register_probe(&gpu_probe);
    return true;
}
