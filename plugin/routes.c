#include "plugin/routes.h"

#include "gegl/cut_out.h"
#include "gegl/formats.h"
#include "gegl/operation.h"
#include "gegl/properties.h"
#include "gegl/render.h"
#include "gegl/status.h"
#include "gegl/translation.h"
#include "plugin/scratch.h"

/* GIMP shows no progress and offers no Cancel while it runs an operation for a plug-in. */
static const double LONGEST_HAND_OVER_SECONDS = 3;

GeglBuffer *ts_layer_buffer(GimpLayer *layer)
{
    gegl_init(NULL, NULL);
    return gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
}

/* A probe's answer in GIMP's process; -1 if that has not loaded the module. */
static int ask(const char *name, GimpLayer *layer)
{
    GimpDrawableFilter *probe = gimp_drawable_filter_new(GIMP_DRAWABLE(layer), name, "");
    if (!probe)
        return -1;
    int answer = -1;
    g_object_get(gimp_drawable_filter_get_config(probe), TS_PROBE_ANSWER, &answer, NULL);
    gimp_drawable_filter_delete(probe);
    return answer;
}

/* A job that is short only on a GPU needs GIMP to have one. */
static bool is_short(TsRender render, GimpLayer *layer)
{
    if (ts_render_estimate(&render) >= LONGEST_HAND_OVER_SECONDS)
        return false;
    TsSettings on_cpu = *render.settings;
    ts_set_number(&on_cpu, "backend", TS_BACKEND_CPU);
    render.settings = &on_cpu;
    return ts_render_estimate(&render) < LONGEST_HAND_OVER_SECONDS || ask(TS_GPU_PROBE, layer) == 1;
}

/* Appending an effect returns nothing. */
static bool last_call_succeeded(void)
{
    return gimp_pdb_get_last_status(gimp_get_pdb()) == GIMP_PDB_SUCCESS;
}

static bool append_operation(GimpLayer *layer, const TsSettings *settings)
{
    g_autofree char *name = g_strconcat(TS_OPERATION_PREFIX, settings->filter->name, NULL);
    GimpDrawableFilter *effect = gimp_drawable_filter_new(GIMP_DRAWABLE(layer), name, "");
    if (!effect)
        return false;
    ts_settings_to_object(settings, G_OBJECT(gimp_drawable_filter_get_config(effect)));
    gimp_drawable_append_filter(GIMP_DRAWABLE(layer), effect);
    return last_call_succeeded();
}

static bool append_cut_out(GimpLayer *layer, const GeglRectangle *rect, int left, int top)
{
    gimp_drawable_append_new_filter(
        GIMP_DRAWABLE(layer), TS_CUT_OUT_OPERATION, "", GIMP_LAYER_MODE_REPLACE, 1, "x", rect->x,
        "y", rect->y, "width", rect->width, "height", rect->height, "left", left, "top", top, NULL);
    return last_call_succeeded();
}

/* With these on top, GEGL asks the operation for the region alone. There are two, because GIMP also
 * asks for whatever lies under an effect's output, which the second moves to the origin. */
static bool confine(GimpLayer *layer, const GeglRectangle *region)
{
    return append_cut_out(layer, region, 0, 0) &&
           append_cut_out(layer, region, region->x, region->y);
}

/* Merging a layer's effects runs each once on the whole of it, where merging a single filter would
 * go chunk by chunk. Returns NULL if anything is amiss: the other route then finds out what. */
static GimpLayer *hand_over(const TsRender *render, GimpLayer *source, const GeglRectangle *bounds)
{
    int failures = ask(TS_FAILURES_PROBE, source);
    GimpLayer *result = failures < 0 ? NULL : gimp_layer_copy(source);
    bool whole = gegl_rectangle_equal(&render->region, &render->extent);
    if (!result ||
        !gimp_image_insert_layer(gimp_item_get_image(GIMP_ITEM(source)), result, NULL, 0) ||
        !append_operation(result, render->settings) ||
        !(whole || confine(result, &render->region)) ||
        !gimp_drawable_merge_filters(GIMP_DRAWABLE(result)) ||
        ask(TS_FAILURES_PROBE, source) != failures)
        return NULL;
    if (!whole)
        gimp_layer_set_offsets(result, bounds->x, bounds->y);
    GeglRectangle made = ts_drawable_bounds(GIMP_DRAWABLE(result));
    return gegl_rectangle_equal(&made, bounds) ? result : NULL;
}

/* GIMP cancels by killing the process. */
static bool show_progress(G_GNUC_UNUSED void *context, double fraction)
{
    gimp_progress_update(fraction);
    return true;
}

/* Moves the coordinates so that the region starts at the origin, as the result's buffer does. */
static GeglBuffer *shift_to_region(GeglBuffer *source, TsRender *render)
{
    int x = render->region.x, y = render->region.y;
    render->extent.x -= x;
    render->extent.y -= y;
    render->region.x = render->region.y = 0;
    return g_object_new(GEGL_TYPE_BUFFER, "source", source, "shift-x", x, "shift-y", y, "x", -x,
                        "y", -y, "width", render->extent.width, "height", render->extent.height,
                        NULL);
}

static const Babl *stored_in_colour(const Babl *grey)
{
    TsFormat stored;
    ts_format_for_engine(grey, TS_LIGHT_STORED, true, &stored);
    return ts_format_in_colour(grey, stored.curve);
}

static bool render_here(TsRender render, GimpLayer *source, GimpLayer *result, TsError *error)
{
    g_autoptr(GeglBuffer) pixels = ts_layer_buffer(source);
    g_autoptr(GeglBuffer) shifted = shift_to_region(pixels, &render);
    g_autoptr(GeglBuffer) output = ts_layer_buffer(result);
    /* Stored numbers stay what they are in an RGB image with another curve. */
    if (gimp_drawable_is_gray(GIMP_DRAWABLE(source)) &&
        gimp_drawable_is_rgb(GIMP_DRAWABLE(result)) &&
        ts_get_light(render.settings) == TS_LIGHT_STORED)
        gegl_buffer_set_format(output, stored_in_colour(render.format));
    render.source = shifted;
    render.result = output;
    render.route = "plug-in";
    render.progress = show_progress;

    TsReport report;
    gimp_progress_init(_(render.settings->filter->label));
    bool done = ts_render(&render, &report) == TS_OK;
    gegl_buffer_flush(output);
    gimp_progress_end();
    if (done && report.tell_user) {
        g_autofree char *message = g_strdup_printf(TS_CPU_TOOK_OVER, report.reason.message);
        gimp_message(message);
    }
    return done || ts_fail(error, "%s", report.reason.message);
}

GimpLayer *ts_route_filter(const TsSettings *settings, GimpLayer *source,
                           const GeglRectangle *region, GimpImage *target, TsError *error)
{
    GeglRectangle layer = ts_drawable_bounds(GIMP_DRAWABLE(source));
    GeglRectangle bounds = {layer.x + region->x, layer.y + region->y, region->width,
                            region->height};
    TsRender render = {
        .settings = settings,
        .format = gimp_drawable_get_format(GIMP_DRAWABLE(source)),
        .extent = {0, 0, layer.width, layer.height},
        .region = *region,
    };
    GimpLayer *result = NULL;
    if (target == gimp_item_get_image(GIMP_ITEM(source)) && is_short(render, source))
        result = hand_over(&render, source, &bounds);
    if (result)
        return result;
    result = ts_scratch_add_layer(target, &bounds, babl_format_has_alpha(render.format));
    return result && render_here(render, source, result, error) ? result : NULL;
}
