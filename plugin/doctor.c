#define _GNU_SOURCE /* NOLINT: dladdr */
#include "plugin/doctor.h"

#include <dlfcn.h>
#include <libgimp/gimp.h>

#include "batch/wire.h"
#include "engine/engine.h"
#include "filters/filters.h"
#include "gegl/operation.h"
#include "gegl/orders.h"
#include "gegl/render.h"

G_GNUC_PRINTF(1, 2) static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *fact = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ts_event_send(TS_EVENT_FACT, fact);
}

static const char *file_of(void (*function)(void))
{
    Dl_info info;
    return dladdr((void *)function, &info) ? info.dli_fname : "an unknown file";
}

static void examine_module(void)
{
    if (!gegl_has_operation(TS_OPERATION_PREFIX "gaussian")) {
        g_autofree char *own = g_build_filename(g_get_user_data_dir(), "gegl-0.4/plug-ins", NULL);
        say("GEGL module: not loaded, so filters are slower and there are no live effects; "
            "tessera.so belongs in %s",
            g_getenv("GEGL_PATH") ? g_getenv("GEGL_PATH") : own);
        return;
    }
    g_autoptr(GeglNode) node = gegl_node_new();
    gegl_node_set(node, "operation", TS_OPERATION_PREFIX "gaussian", NULL);
    GObjectClass *operation = G_OBJECT_GET_CLASS(gegl_node_get_gegl_operation(node));
    say("GEGL module: %s%s", file_of(G_CALLBACK(operation->set_property)),
        gegl_has_operation(TS_START_OPERATION) ? "" : ", unused because it is of another version");
}

/* Runs a real job, since a GPU that starts may still have no code that suits it. */
static void examine_backend(const char *label, const char *name, TsBackendChoice choice)
{
    TsSettings settings = ts_settings_initial(ts_filter_find("gaussian"));
    ts_set_number(&settings, "backend", choice);
    GeglRectangle extent = {0, 0, 64, 64};
    g_autoptr(GeglBuffer) source = gegl_buffer_new(&extent, babl_format("R'G'B' u8"));
    g_autoptr(GeglBuffer) result = gegl_buffer_new(&extent, babl_format("R'G'B' u8"));
    TsReport report;
    TsStatus status = ts_render(&(TsRender){&settings, source, extent, extent, result}, &report);
    if (status == TS_OK && g_str_equal(report.backend, name))
        say("%s: works (%s)", label, report.device);
    else
        say("%s: does not work: %s", label, report.reason.message);
}

void ts_doctor_send_facts(void)
{
    gegl_init(NULL, NULL);
    g_autofree char *version = gimp_version();
    say("GIMP: version %s, with its settings in %s", version, gimp_directory());
    say("Plug-in: %s, version " TESSERA_VERSION, file_of(ts_doctor_send_facts));
    examine_module();
    examine_backend("CPU", "cpu", TS_BACKEND_CPU);
    examine_backend("CUDA", "cuda", TS_BACKEND_CUDA);
    g_auto(GStrv) environment = g_get_environ();
    for (char **setting = environment; *setting; setting++)
        if (g_regex_match_simple(
                "^(TESSERA_(BACKEND|LOG|MEMORY_MB)|CUDA_VISIBLE_DEVICES)=", *setting, 0, 0))
            say("Environment: %s", *setting);
}
