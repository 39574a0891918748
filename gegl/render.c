#include "gegl/render.h"

#include "core/planning.h"
#include "engine/log.h"
#include "engine/threads.h"
#include "gegl/context.h"
#include "gegl/formats.h"
#include "gegl/power_curve.h"

/* How a GeglBuffer's pixels get to or from the engine. */
typedef struct {
    struct Rendering *rendering;
    GeglBuffer *buffer; /* NULL for a companion */
} Port;

typedef struct Rendering {
    const TsRender *render;
    TsSettings settings; /* as they apply */
    TsPlan plan;
    const Babl *layer_format, *source_format, *result_format;
    double source_power, result_power; /* see ts_format_power */
    TsPowerCurve decoding, encoding;
    Port sources[TS_MAX_INPUTS], results[TS_MAX_OUTPUTS];
    GRWLock buffers; /* shared by the transfers, and held alone while reporting progress */
    double fraction; /* the most that was reported */
} Rendering;

/* Too large for a thread's stack. */
static Rendering *rendering_new(const TsRender *render)
{
    Rendering *rendering = g_new(Rendering, 1);
    rendering->render = render;
    rendering->layer_format =
        render->format ? render->format : gegl_buffer_get_format(render->source);
    rendering->fraction = 0;
    rendering->settings = *render->settings;
    if (ts_ignores_outside(render->settings) && !render->companions[TS_SELECTION_PORT].pixels)
        ts_set_number(&rendering->settings, "outside", TS_OUTSIDE_USE);
    return rendering;
}

static TsLayer choose_formats(Rendering *rendering, TsLight light, bool wide)
{
    TsLayer layer = {rendering->render->extent.width, rendering->render->extent.height};
    rendering->source_format = rendering->result_format =
        ts_format_for_engine(rendering->layer_format, light, wide, &layer.format);
    rendering->source_power = rendering->result_power =
        ts_format_power(rendering->layer_format, light);
    return layer;
}

static bool plan_first_output(Rendering *rendering, TsError *error)
{
    const TsSettings *settings = &rendering->settings;
    TsPlan *plan = &rendering->plan;
    TsLayer layer = choose_formats(rendering, ts_get_light(settings), true);
    if (!ts_plan_steps(settings, 1, layer, plan, error))
        return false;
    if (layer.format.sample > TS_F32 && !ts_plan_keeps_wide_samples(plan)) {
        layer = choose_formats(rendering, ts_get_light(settings), false);
        if (!ts_plan_steps(settings, 1, layer, plan, error))
            return false;
    }
    if (ts_plan_result_format(plan).channels > layer.format.channels) {
        rendering->result_format =
            ts_format_in_colour(rendering->source_format, layer.format.curve);
        rendering->result_power = 0;
    }
    return true;
}

static GeglRectangle buffer_rect(const Rendering *rendering, TsRect rect)
{
    const GeglRectangle *extent = &rendering->render->extent;
    return (GeglRectangle){rect.x + extent->x, rect.y + extent->y, rect.width, rect.height};
}

static void fetch(void *context, const TsView *view)
{
    const Port *port = context;
    Rendering *rendering = port->rendering;
    GeglRectangle rect = buffer_rect(rendering, view->rect);
    g_rw_lock_reader_lock(&rendering->buffers);
    gegl_buffer_get(port->buffer, &rect, 1, rendering->source_format, view->data, (int)view->stride,
                    GEGL_ABYSS_NONE);
    g_rw_lock_reader_unlock(&rendering->buffers);
    if (rendering->source_power > 0)
        ts_power_curve_apply(&rendering->decoding, view);
}

static void fetch_companion(void *context, const TsView *view)
{
    const Port *port = context;
    Rendering *rendering = port->rendering;
    ptrdiff_t which = port - rendering->sources;
    GeglRectangle rect = buffer_rect(rendering, view->rect);
    g_rw_lock_reader_lock(&rendering->buffers);
    (which == TS_MAP_PORT ? ts_map_read : ts_selection_read)(&rendering->render->companions[which],
                                                             rect.x, rect.y, view);
    g_rw_lock_reader_unlock(&rendering->buffers);
}

static void store(void *context, const TsView *view)
{
    const Port *port = context;
    Rendering *rendering = port->rendering;
    GeglRectangle rect = buffer_rect(rendering, view->rect);
    if (rendering->result_power > 0)
        ts_power_curve_apply(&rendering->encoding, view);
    g_rw_lock_reader_lock(&rendering->buffers);
    gegl_buffer_set(port->buffer, &rect, 0, rendering->result_format, view->data,
                    (int)view->stride);
    g_rw_lock_reader_unlock(&rendering->buffers);
}

static bool report_progress(void *context, double fraction)
{
    Rendering *rendering = context;
    const TsRender *render = rendering->render;
    rendering->fraction = MAX(rendering->fraction, fraction);
    if (render->in_background)
        return render->progress(render->progress_context, rendering->fraction);
    g_rw_lock_writer_lock(&rendering->buffers);
    bool go_on = render->progress(render->progress_context, rendering->fraction);
    g_rw_lock_writer_unlock(&rendering->buffers);
    return go_on;
}

typedef struct {
    int most;
    void (*work)(int index, int count, void *data);
    void *data;
} Sharing;

static void take_share(int index, int count, void *data)
{
    const Sharing *sharing = data;
    if (count == 1)
        ts_distribute(sharing->most, sharing->work, sharing->data);
    else
        sharing->work(index, count, sharing->data);
}

/* GEGL's threads start soonest, but serve one caller at a time. When GIMP copies or exports the
 * visible image they are all waiting for this very operation. */
static void distribute(int most, void (*work)(int index, int count, void *data), void *data)
{
    gegl_parallel_distribute(most, take_share, &(Sharing){most, work, data});
}

static TsJob describe_job(Rendering *rendering)
{
    const TsRender *render = rendering->render;
    GeglRectangle region = render->region;
    TsJob job = {
        .plan = &rendering->plan,
        .region = {region.x - render->extent.x, region.y - render->extent.y, region.width,
                   region.height},
        .backend = ts_get_int(render->settings, "backend"),
        .distribute = render->in_background ? NULL : distribute,
        .progress = render->progress ? report_progress : NULL,
        .progress_context = rendering,
    };
    g_object_get(gegl_config(), "threads", &job.threads, NULL);
    return job;
}

/* GEGL need not read or clear a tile that is written whole. */
static void align_to_result_tiles(TsJob *job, const TsRender *render)
{
    int shift_x, shift_y;
    g_object_get(render->results[0], "shift-x", &shift_x, "shift-y", &shift_y, NULL);
    job->tile_origin_x = -(render->extent.x + shift_x) & (TS_TILE_QUANTUM - 1);
    job->tile_origin_y = -(render->extent.y + shift_y) & (TS_TILE_QUANTUM - 1);
}

/* With a buffer for each output. An input without one is a companion. */
static TsStatus run_plan(Rendering *rendering, GeglBuffer *const *sources,
                         GeglBuffer *const *results, TsJob *job, TsReport *report)
{
    for (int index = 0; index < TS_MAX_INPUTS; index++) {
        rendering->sources[index] = (Port){rendering, sources[index]};
        job->sources[index] = (TsPixels){.transfer = sources[index] ? fetch : fetch_companion,
                                         .context = &rendering->sources[index]};
    }
    for (int index = 0; index < rendering->plan.graph.output_count; index++) {
        rendering->results[index] = (Port){rendering, results[index]};
        job->results[index] = (TsPixels){.transfer = store, .context = &rendering->results[index]};
    }
    if (rendering->source_power > 0) {
        ts_power_curve_init(&rendering->decoding, rendering->source_power);
        ts_power_curve_init(&rendering->encoding, 1 / rendering->source_power);
    }
    g_rw_lock_init(&rendering->buffers);
    TsStatus status = ts_engine_run(ts_process_context(), job, report);
    g_rw_lock_clear(&rendering->buffers);
    return status;
}

static TsStatus run_with_memo(Rendering *rendering, TsJob *job, TsReport *report)
{
    const TsRender *render = rendering->render;
    if (render->memo && !gegl_rectangle_equal(&render->region, &render->extent))
        job->kept =
            ts_memo_borrow(render->memo, render->settings, render->extent, rendering->layer_format);
    TsStatus status = run_plan(rendering, (GeglBuffer *[TS_MAX_INPUTS]){render->source},
                               render->results, job, report);
    if (job->kept)
        ts_memo_return(render->memo);
    return status;
}

/* Later outputs follow from the first as it is stored, and the engine only knows how that is if
 * nothing converts its pixels. */
static bool engine_stores_results(const Rendering *rendering)
{
    return rendering->source_format == rendering->layer_format && rendering->source_power == 0 &&
           ts_plan_source(&rendering->plan).format.sample <= TS_F32;
}

static TsStatus derive_later_outputs(Rendering *rendering, TsJob job, TsError *reason)
{
    const TsRender *render = rendering->render;
    TsLayer layer = choose_formats(rendering, TS_LIGHT_STORED, false);
    if (!ts_plan_derived(render->settings, layer, &rendering->plan, reason))
        return TS_FAILED;
    job.backend = TS_BACKEND_CPU;
    job.kept = NULL;
    TsReport report;
    TsStatus status =
        run_plan(rendering, (GeglBuffer *[TS_MAX_INPUTS]){render->source, render->results[0]},
                 render->results + 1, &job, &report);
    if (status != TS_OK)
        *reason = report.reason;
    return status;
}

static TsStatus plan_and_run(Rendering *rendering, TsReport *report)
{
    const TsRender *render = rendering->render;
    TsPlan *plan = &rendering->plan;
    if (!plan_first_output(rendering, &report->reason))
        return TS_FAILED;
    if (ts_map_index(render->settings->filter) >= 0 && !render->companions[TS_MAP_PORT].pixels) {
        ts_fail(&report->reason, "there is no map");
        return TS_FAILED;
    }
    bool several = render->results[1], at_once = several && engine_stores_results(rendering);
    if (at_once &&
        !ts_plan_filter(&rendering->settings, ts_plan_source(plan), plan, &report->reason))
        return TS_FAILED;

    TsJob job = describe_job(rendering);
    align_to_result_tiles(&job, render);
    TsStatus status = run_with_memo(rendering, &job, report);
    if (status == TS_OK && several && !at_once)
        status = derive_later_outputs(rendering, job, &report->reason);
    if (status == TS_CANCELLED)
        ts_fail(&report->reason, "cancelled");
    if (render->route)
        ts_engine_log(render->settings->filter->name, render->route, &job, report);
    ts_process_context_save();
    return status;
}

TsStatus ts_render(const TsRender *render, TsReport *report)
{
    *report = (TsReport){.backend = "cpu", .device = ""};
    Rendering *rendering = rendering_new(render);
    TsStatus status = plan_and_run(rendering, report);
    g_free(rendering);
    return status;
}

double ts_render_estimate(const TsRender *render)
{
    Rendering *rendering = rendering_new(render);
    TsJob job = describe_job(rendering);
    double seconds =
        plan_first_output(rendering, NULL) ? ts_engine_estimate(ts_process_context(), &job) : 0;
    g_free(rendering);
    return seconds;
}

const Babl *ts_render_result_format(const TsSettings *settings, const Babl *layer_format)
{
    TsRender render = {.settings = settings, .format = layer_format, .extent = {0, 0, 1, 1}};
    Rendering *rendering = rendering_new(&render);
    const Babl *format =
        plan_first_output(rendering, NULL) ? rendering->result_format : layer_format;
    g_free(rendering);
    return format;
}

TsSize ts_render_reach(const TsRender *render)
{
    Rendering *rendering = rendering_new(render);
    TsSize reach =
        plan_first_output(rendering, NULL) ? ts_plan_reach(&rendering->plan) : (TsSize){0};
    g_free(rendering);
    return reach;
}
