#include "plugin/routes.h"

#include "gegl/formats.h"
#include "gegl/placement.h"
#include "gegl/render.h"
#include "gegl/status.h"
#include "gegl/translation.h"
#include "plugin/hand_over.h"
#include "plugin/layers.h"
#include "plugin/outputs.h"

GeglBuffer *ts_layer_buffer(GimpLayer *layer)
{
    gegl_init(NULL, NULL);
    return gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
}

/* GIMP cancels by killing the process. */
static bool show_progress(G_GNUC_UNUSED void *context, double fraction)
{
    gimp_progress_update(fraction);
    return true;
}

static const Babl *stored_in_colour(const Babl *grey)
{
    TsFormat stored;
    ts_format_for_engine(grey, TS_LIGHT_STORED, true, &stored);
    return ts_format_in_colour(grey, stored.curve);
}

/* The pixels of a new layer, where the region lies in the source. */
static GeglBuffer *result_buffer(const TsRender *render, GimpLayer *source, GimpLayer *result)
{
    g_autoptr(GeglBuffer) pixels = ts_layer_buffer(result);
    GeglBuffer *in_place = ts_buffer_placed_at(pixels, &render->region);
    /* Stored numbers stay what they are in an RGB image with another curve. */
    if (gimp_drawable_is_gray(GIMP_DRAWABLE(source)) &&
        gimp_drawable_is_rgb(GIMP_DRAWABLE(result)) &&
        ts_get_light(render->settings) == TS_LIGHT_STORED)
        gegl_buffer_set_format(in_place, stored_in_colour(gegl_buffer_get_format(render->source)));
    return in_place;
}

static bool render_here(const TsWork *work, GimpLayer **results, TsReport *report)
{
    const TsSettings *settings = work->settings;
    GimpLayer *source = work->source;
    const GeglRectangle *region = &work->region;
    *report = (TsReport){0};
    int count = ts_output_count(settings->filter);
    GeglRectangle layer = ts_drawable_bounds(GIMP_DRAWABLE(source));
    GeglRectangle bounds = {layer.x + region->x, layer.y + region->y, region->width,
                            region->height};
    for (int index = 0; index < count; index++) {
        results[index] =
            ts_layer_add(work->target, &bounds, gimp_drawable_has_alpha(GIMP_DRAWABLE(source)));
        if (!results[index])
            return false;
    }
    g_autoptr(GeglBuffer) input = ts_layer_buffer(source);
    TsRender render = {
        .settings = settings,
        .source = input,
        .extent = {0, 0, layer.width, layer.height},
        .region = *region,
        .route = "plug-in",
        .progress = show_progress,
    };
    for (int index = 0; index < count; index++)
        render.results[index] = result_buffer(&render, source, results[index]);
    for (int port = 0; port < TS_MAX_INPUTS; port++)
        if (work->companions[port].layer)
            render.companions[port] = (TsCompanion){ts_layer_buffer(work->companions[port].layer),
                                                    work->companions[port].place};
    gimp_progress_init(_(settings->filter->label));
    bool done = ts_render(&render, report) == TS_OK;
    for (int index = 0; index < count; index++) {
        gegl_buffer_flush(render.results[index]);
        g_object_unref(render.results[index]);
    }
    for (int port = 0; port < TS_MAX_INPUTS; port++)
        g_clear_object(&render.companions[port].pixels);
    gimp_progress_end();
    return done;
}

GimpLayer *ts_route_run(const TsWork *work, TsRoute *route)
{
    *route = (TsRoute){0};
    GimpLayer *results[TS_MAX_OUTPUTS];
    route->by_operation = work->target == gimp_item_get_image(GIMP_ITEM(work->source)) &&
                          ts_hand_over_filter(work, results, &route->report);
    if (!route->by_operation) {
        route->why_not = route->report.reason;
        if (!render_here(work, results, &route->report))
            return NULL;
    }
    return ts_outputs_join(work->settings->filter, results);
}

GimpLayer *ts_route_filter(const TsWork *work, TsError *error)
{
    TsRoute route;
    GimpLayer *result = ts_route_run(work, &route);
    if (!result) {
        *error = route.report.reason;
    } else if (route.report.tell_user) {
        g_autofree char *message = g_strdup_printf(TS_CPU_TOOK_OVER, route.report.reason.message);
        gimp_message(message);
    }
    return result;
}
