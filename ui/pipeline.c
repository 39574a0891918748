#include "ui/pipeline.h"

#include <cairo.h>

#include "gegl/formats.h"
#include "gegl/properties.h"
#include "gegl/reach.h"

/* The engine's estimate leaves out GEGL's work: moving a pixel in and out, and shrinking it. */
static const double seconds_per_pixel = 2e-8;

/* Where one step's progress lies within that of all. */
typedef struct {
    TsWatch *watch;
    double from, share;
} Stint;

typedef struct {
    TsSettings settings;
    TsRender render; /* owns its results; its region is what is to do next */
    double seconds;  /* for that */
    GeglBuffer *outputs[TS_MAX_OUTPUTS];
    cairo_region_t *done;
    TsMemo memo;
    TsReport report;
} Link;

struct TsPipeline {
    GeglBuffer *source, *selection;
    const char *route;
    GPtrArray *links;
    int count; /* links past it wait for their steps to be switched on again */
};

static Link *link_at(const TsPipeline *pipeline, int index)
{
    return g_ptr_array_index(pipeline->links, index);
}

static void link_free(void *data)
{
    Link *link = data;
    for (int index = 0; index < TS_MAX_OUTPUTS; index++) {
        g_clear_object(&link->render.results[index]);
        g_clear_object(&link->outputs[index]);
    }
    cairo_region_destroy(link->done);
    ts_memo_clear(&link->memo);
    ts_settings_clear(&link->settings);
    g_free(link);
}

/* Like a new layer, it has the source's precision. Colour from grey goes to an image without a
 * profile, in which stored numbers stay what they are. */
static void add_output(Link *link, int index)
{
    const GeglRectangle *extent = &link->render.extent;
    const Babl *format = link->render.format, *written = format;
    if (babl_format_get_n_components(ts_render_result_format(&link->settings, format)) >
        babl_format_get_n_components(format)) {
        bool is_linear = babl_get_model_flags(format) & BABL_MODEL_FLAG_LINEAR;
        TsFormat stored;
        ts_format_for_engine(format, TS_LIGHT_STORED, true, &stored);
        format = ts_format_in_colour(format, is_linear ? TS_CURVE_LINEAR : TS_CURVE_SRGB);
        written = ts_get_light(&link->settings) == TS_LIGHT_STORED
                      ? ts_format_in_colour(format, stored.curve)
                      : format;
    }
    link->outputs[index] = gegl_buffer_new(extent, format);
    link->render.results[index] = gegl_buffer_create_sub_buffer(link->outputs[index], extent);
    gegl_buffer_set_format(link->render.results[index], written);
}

static void append_link(TsPipeline *pipeline, const TsPipelineStep *step)
{
    int before = (int)pipeline->links->len - 1;
    GeglRectangle extent = *gegl_buffer_get_extent(pipeline->source);
    Link *link = g_new0(Link, 1);
    link->settings = ts_settings_copy(&step->settings);
    link->done = cairo_region_create();
    link->render = (TsRender){
        .settings = &link->settings,
        .source = before < 0 ? pipeline->source : link_at(pipeline, before)->outputs[0],
        .extent = extent,
        .companions = {[TS_MAP_PORT] = step->map, [TS_SELECTION_PORT] = {pipeline->selection}},
        .memo = &link->memo,
        .route = pipeline->route,
    };
    link->render.format = gegl_buffer_get_format(link->render.source);
    for (int index = 0; index < ts_output_count(step->settings.filter); index++)
        add_output(link, index);
    g_ptr_array_add(pipeline->links, link);
}

TsPipeline *ts_pipeline_new(GeglBuffer *source, GeglBuffer *selection, const char *route)
{
    TsPipeline *pipeline = g_new(TsPipeline, 1);
    *pipeline = (TsPipeline){source, selection, route, g_ptr_array_new_with_free_func(link_free)};
    return pipeline;
}

void ts_pipeline_free(TsPipeline *pipeline)
{
    g_ptr_array_unref(pipeline->links);
    g_free(pipeline);
}

void ts_pipeline_set(TsPipeline *pipeline, const GArray *steps)
{
    pipeline->count = (int)steps->len;
    for (int index = 0; index < pipeline->count; index++) {
        const TsPipelineStep *step = &g_array_index(steps, TsPipelineStep, index);
        if (index < (int)pipeline->links->len &&
            ts_settings_equal(&link_at(pipeline, index)->settings, &step->settings))
            continue;
        g_ptr_array_set_size(pipeline->links, index);
        append_link(pipeline, step);
    }
}

/* One rectangle, since each would read a wide filter's whole halo. */
static GeglRectangle missing_part(const Link *link, GeglRectangle wanted)
{
    cairo_region_t *missing = cairo_region_create_rectangle((cairo_rectangle_int_t *)&wanted);
    cairo_region_subtract(missing, link->done);
    cairo_region_get_extents(missing, (cairo_rectangle_int_t *)&wanted);
    cairo_region_destroy(missing);
    return wanted;
}

/* Each step must supply all that the next one reads, which is the whole layer if that one measures
 * it. */
double ts_pipeline_estimate(TsPipeline *pipeline, GeglRectangle region)
{
    double total = 0;
    for (int index = pipeline->count - 1; index >= 0; index--) {
        Link *link = link_at(pipeline, index);
        region = link->render.region = missing_part(link, region);
        double pixels = (double)region.width * region.height;
        link->seconds =
            pixels > 0 ? ts_render_estimate(&link->render) + pixels * seconds_per_pixel : 0;
        total += link->seconds;
        region = ts_region_in_reach(&link->render, region);
    }
    return total;
}

static bool tell_progress(void *data, double fraction)
{
    const Stint *stint = data;
    stint->watch->fraction = stint->from + fraction * stint->share;
    return !stint->watch->is_cancelled;
}

static TsStatus compute_link(Link *link, Stint *stint, TsReport *report)
{
    TsRender render = link->render;
    render.progress = tell_progress;
    render.progress_context = stint;
    TsStatus status = ts_render(&render, report);
    if (status == TS_OK) {
        cairo_region_union_rectangle(link->done, (cairo_rectangle_int_t *)&render.region);
        link->report = *report;
    }
    return status;
}

/* The slowest step names the device. */
static TsReport sum_of_reports(const TsPipeline *pipeline)
{
    TsReport sum = {0};
    double longest = 0;
    for (int index = 0; index < pipeline->count; index++) {
        const TsReport *report = &link_at(pipeline, index)->report;
        sum.start_ms += report->start_ms;
        sum.total_ms += report->total_ms;
        if (report->total_ms >= longest) {
            longest = report->total_ms;
            sum.backend = report->backend;
            sum.device = report->device;
            sum.reason = report->reason;
        }
        if (report->measured_noise) {
            sum.measured_noise = true;
            sum.noise_luma = report->noise_luma;
            sum.noise_chroma = report->noise_chroma;
        }
    }
    return sum;
}

TsStatus ts_pipeline_compute(TsPipeline *pipeline, GeglRectangle region, TsWatch *watch,
                             TsReport *report)
{
    double total = ts_pipeline_estimate(pipeline, region);
    Stint stint = {watch};
    for (int index = 0; index < pipeline->count; index++) {
        Link *link = link_at(pipeline, index);
        if (link->seconds == 0)
            continue;
        stint = (Stint){watch, stint.from + stint.share, link->seconds / total};
        TsStatus status = compute_link(link, &stint, report);
        if (status != TS_OK)
            return status;
    }
    *report = sum_of_reports(pipeline);
    return TS_OK;
}

GeglBuffer *ts_pipeline_result(const TsPipeline *pipeline, int output)
{
    return link_at(pipeline, pipeline->count - 1)->outputs[output];
}
