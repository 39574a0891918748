#include "plugin/doctor.h"

#include <gmodule.h>

#include "batch/wire.h"
#include "filters/filters.h"
#include "gegl/operation.h"
#include "gegl/orders.h"
#include "os/files.h"
#include "os/processes.h"
#include "plugin/dialogs.h"
#include "plugin/layers.h"
#include "plugin/routes.h"

enum { SIDE = 256 };

G_GNUC_PRINTF(2, 3) static void say(TsEvent event, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ts_event_send(event, text);
}

/* This process looks for modules where GIMP does. NULL if it found none of Tessera's. */
static char *module_file(void)
{
    if (!gegl_has_operation(TS_OPERATION_PREFIX "gaussian"))
        return NULL;
    g_autoptr(GeglNode) node = gegl_node_new();
    gegl_node_set(node, "operation", TS_OPERATION_PREFIX "gaussian", NULL);
    GObjectClass *operation = G_OBJECT_GET_CLASS(gegl_node_get_gegl_operation(node));
    return ts_file_of_function(G_CALLBACK(operation->set_property));
}

static char *explain_missing_module(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "gegl-0.4", "plug-ins", NULL);
    g_autofree char *name = g_strconcat("tessera", ts_module_suffix, NULL);
    g_autofree char *file = g_build_filename(folder, name, NULL);
    const char *path = g_getenv("GEGL_PATH");
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return g_strdup_printf("the GEGL module is not loaded: %s belongs in %s", name,
                               path ? path : folder);
    if (!g_module_open(file, G_MODULE_BIND_LOCAL))
        return g_strdup_printf("the GEGL module %s does not load: %s", file, g_module_error());
    if (path)
        return g_strdup_printf("GEGL_PATH lacks the GEGL module's folder, %s", folder);
    return g_strdup_printf("GEGL did not accept the module %s", file);
}

static char *explain_slow_route(const TsRoute *route)
{
    g_autofree char *module = module_file();
    if (!module)
        return explain_missing_module();
    if (!gegl_has_operation(TS_START_OPERATION))
        return g_strdup_printf("the GEGL module %s is of another version", module);
    return g_strdup(route->why_not.message);
}

static void paint_dot(GimpLayer *layer, guint8 value)
{
    g_autoptr(GeglBuffer) buffer = ts_layer_buffer(layer);
    gegl_buffer_set(buffer, GEGL_RECTANGLE(SIDE / 2, SIDE / 2, 1, 1), 0, NULL, &value, 1);
}

static guint8 read_dot(GimpLayer *layer)
{
    guint8 value;
    g_autoptr(GeglBuffer) buffer = ts_layer_buffer(layer);
    gegl_buffer_get(buffer, GEGL_RECTANGLE(SIDE / 2, SIDE / 2, 1, 1), 1, NULL, &value, 1,
                    GEGL_ABYSS_NONE);
    return value;
}

/* As a procedure does it. A dot on black, smoothed, is a quarter as bright. */
static bool try_job(TsBackendChoice backend, TsRoute *route)
{
    TsSettings settings = ts_settings_initial(ts_filter_find("binomial"));
    ts_set_number(&settings, "backend", backend);
    const GeglRectangle bounds = {0, 0, SIDE, SIDE};
    GimpImage *image = gimp_image_new(SIDE, SIDE, GIMP_GRAY);
    GimpLayer *source = ts_layer_add(image, &bounds, false);
    paint_dot(source, 200);
    GimpLayer *result = ts_route_run(&(TsWork){&settings, source, bounds, image}, route);
    bool works = result && (read_dot(result) == 200 / 4 ||
                            ts_fail(&route->report.reason, "its pixels are wrong"));
    gimp_image_delete(image);
    return works;
}

static void examine_route(void)
{
    TsRoute route;
    const TsReport *report = &route.report;
    if (!try_job(TS_BACKEND_AUTO, &route)) {
        say(TS_EVENT_FAILED, "a small job failed: %s", report->reason.message);
        return;
    }
    say(TS_EVENT_FACT, "A small job: route=%s backend=%s device=\"%s\"",
        route.by_operation ? "operation" : "plug-in", report->backend, report->device);
    if (!route.by_operation) {
        g_autofree char *why = explain_slow_route(&route);
        say(TS_EVENT_FAILED, "jobs take the slow route, because %s", why);
    }
}

/* A GPU that starts may still have no code that suits it. */
static void examine_backend(const char *label, const char *name, TsBackendChoice choice)
{
    TsRoute route;
    if (try_job(choice, &route) && g_str_equal(route.report.backend, name))
        say(TS_EVENT_FACT, "%s: works (%s)", label, route.report.device);
    else
        say(TS_EVENT_FACT, "%s: does not work: %s", label, route.report.reason.message);
}

static void examine_dialogs(void)
{
    g_autoptr(GError) error = NULL;
    if (!ts_dialogs_load(&(TsDialogs){0}, &error))
        say(TS_EVENT_FAILED, "%s", error->message);
}

void ts_doctor_examine(void)
{
    gegl_init(NULL, NULL);
    gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
    g_autofree char *version = gimp_version();
    g_autofree char *self = ts_file_of_function(ts_doctor_examine), *module = module_file();
    say(TS_EVENT_FACT, "GIMP: version %s, with its settings in %s", version, gimp_directory());
    say(TS_EVENT_FACT, "Plug-in: %s, version " TESSERA_VERSION, self);
    say(TS_EVENT_FACT, "GEGL module: %s", module ? module : "not loaded");
    examine_dialogs();
    examine_route();
    examine_backend("CPU", "cpu", TS_BACKEND_CPU);
    examine_backend("CUDA", "cuda", TS_BACKEND_CUDA);
    g_auto(GStrv) environment = g_get_environ();
    for (char **setting = environment; *setting; setting++)
        if (g_regex_match_simple(
                "^(TESSERA_(BACKEND|LOG|MEMORY_MB)|CUDA_VISIBLE_DEVICES)=", *setting, 0, 0))
            say(TS_EVENT_FACT, "Environment: %s", *setting);
}
