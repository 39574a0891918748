#include "gegl/render.h"

#include "gegl/formats.h"
#include "gegl/power_curve.h"

typedef struct {
    const TsRender *render;
    TsPlan plan;
    const Babl *source_format, *result_format;
    double source_power, result_power; /* see ts_format_power */
    TsPowerCurve decoding, encoding;
    GRWLock buffers; /* shared by the transfers, and held alone while reporting progress */
} Run;

static bool plan_with_samples(Run *run, bool wide, TsError *error)
{
    const TsRender *render = run->render;
    const Babl *format = render->format ? render->format : gegl_buffer_get_format(render->source);
    TsLayer layer = {render->extent.width, render->extent.height};
    run->source_format =
        ts_format_for_engine(format, ts_get_light(render->settings), wide, &layer.format);
    run->source_power = ts_format_power(format, ts_get_light(render->settings));
    return ts_settings_plan(render->settings, layer, &run->plan, error);
}

static bool plan(Run *run, TsError *error)
{
    if (!plan_with_samples(run, true, error))
        return false;
    TsFormat source = run->plan.source.format;
    bool is_wide = source.sample == TS_U32 || source.sample == TS_F64;
    if (is_wide && !ts_plan_keeps_wide_samples(&run->plan) && !plan_with_samples(run, false, error))
        return false;
    bool gains_colour = ts_plan_result_format(&run->plan).channels > source.channels;
    run->result_format =
        gains_colour ? ts_format_in_colour(run->source_format, source.curve) : run->source_format;
    run->result_power = gains_colour ? 0 : run->source_power;
    return true;
}

static GeglRectangle buffer_rect(const Run *run, TsRect rect)
{
    const GeglRectangle *extent = &run->render->extent;
    return (GeglRectangle){rect.x + extent->x, rect.y + extent->y, rect.width, rect.height};
}

static void fetch(void *context, const TsView *view)
{
    Run *run = context;
    GeglRectangle rect = buffer_rect(run, view->rect);
    g_rw_lock_reader_lock(&run->buffers);
    gegl_buffer_get(run->render->source, &rect, 1, run->source_format, view->data,
                    (int)view->stride, GEGL_ABYSS_NONE);
    g_rw_lock_reader_unlock(&run->buffers);
    if (run->source_power > 0)
        ts_power_curve_apply(&run->decoding, view);
}

static void store(void *context, const TsView *view)
{
    Run *run = context;
    GeglRectangle rect = buffer_rect(run, view->rect);
    if (run->result_power > 0)
        ts_power_curve_apply(&run->encoding, view);
    g_rw_lock_reader_lock(&run->buffers);
    gegl_buffer_set(run->render->result, &rect, 0, run->result_format, view->data,
                    (int)view->stride);
    g_rw_lock_reader_unlock(&run->buffers);
}

static bool report_progress(void *context, double fraction)
{
    Run *run = context;
    if (run->render->in_background)
        return run->render->progress(run->render->progress_context, fraction);
    g_rw_lock_writer_lock(&run->buffers);
    bool go_on = run->render->progress(run->render->progress_context, fraction);
    g_rw_lock_writer_unlock(&run->buffers);
    return go_on;
}

static TsJob describe_job(Run *run)
{
    const TsRender *render = run->render;
    GeglRectangle region = render->region;
    TsJob job = {
        .plan = &run->plan,
        .region = {region.x - render->extent.x, region.y - render->extent.y, region.width,
                   region.height},
        .source = {.transfer = fetch, .context = run},
        .result = {.transfer = store, .context = run},
        .backend = ts_get_int(render->settings, "backend"),
        .distribute = render->in_background ? NULL : gegl_parallel_distribute,
        .progress = render->progress ? report_progress : NULL,
        .progress_context = run,
    };
    g_object_get(gegl_config(), "threads", &job.threads, NULL);
    return job;
}

/* GEGL need not read or clear a tile that is written whole. */
static void align_to_result_tiles(TsJob *job, const TsRender *render)
{
    int shift_x, shift_y;
    g_object_get(render->result, "shift-x", &shift_x, "shift-y", &shift_y, NULL);
    job->tile_origin_x = -(render->extent.x + shift_x) & (TS_TILE_QUANTUM - 1);
    job->tile_origin_y = -(render->extent.y + shift_y) & (TS_TILE_QUANTUM - 1);
}

TsStatus ts_render(const TsRender *render, TsReport *report)
{
    *report = (TsReport){.backend = "cpu", .device = ""};
    Run run = {.render = render};
    if (!plan(&run, &report->reason))
        return TS_FAILED;
    TsJob job = describe_job(&run);
    align_to_result_tiles(&job, render);
    if (run.source_power > 0) {
        ts_power_curve_init(&run.decoding, run.source_power);
        ts_power_curve_init(&run.encoding, 1 / run.source_power);
    }

    g_rw_lock_init(&run.buffers);
    TsStatus status = ts_engine_run(&job, report);
    g_rw_lock_clear(&run.buffers);
    if (status == TS_CANCELLED)
        ts_fail(&report->reason, "cancelled");
    if (render->route)
        ts_engine_log(render->settings->filter->name, render->route, &job, report);
    return status;
}

double ts_render_estimate(const TsRender *render)
{
    Run run = {.render = render};
    if (!plan(&run, NULL))
        return 0;
    TsJob job = describe_job(&run);
    return ts_engine_estimate(&job);
}

const Babl *ts_render_result_format(const TsSettings *settings, const Babl *layer_format)
{
    Run run = {&(TsRender){.settings = settings, .format = layer_format, .extent = {0, 0, 1, 1}}};
    return plan(&run, NULL) ? run.result_format : layer_format;
}

TsSize ts_render_reach(const TsRender *render)
{
    Run run = {.render = render};
    TsSize reach = {0};
    if (plan(&run, NULL))
        ts_plan_reach(&run.plan, &reach.width, &reach.height);
    return reach;
}
