#include "plugin/hand_over.h"

#include "gegl/orders.h"
#include "gegl/translation.h"
#include "os/processes.h"
#include "plugin/calls.h"
#include "plugin/layers.h"

/* The pauses grow with the time waited, so that they add about 2% to it. */
enum { FIRST_PAUSE_US = 10000, LONGEST_PAUSE_US = 100000, PAUSE_GROWTH = 50 };

static bool append(GimpLayer *layer, GimpDrawableFilter *effect)
{
    gimp_drawable_append_filter(GIMP_DRAWABLE(layer), effect);
    return ts_last_call_succeeded();
}

static bool start(GimpLayer *source, TsOrder order)
{
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(source));
    order.owner = ts_process_id();
    order.size = (TsSize){bounds.width, bounds.height};
    GimpDrawableFilter *effect =
        gimp_drawable_filter_new(GIMP_DRAWABLE(source), TS_START_OPERATION, "");
    if (!effect || !append(source, effect))
        return false;
    g_autofree char *text = ts_order_to_text(&order);
    g_object_set(gimp_drawable_filter_get_config(effect), TS_START_ORDER, text, NULL);
    gimp_drawable_filter_update(effect);
    return true;
}

/* Only a new effect has fresh properties. Returns it, unless the job is unknown. */
static GimpDrawableFilter *ask(GimpLayer *result, TsNews *news)
{
    GimpDrawableFilter *effect =
        gimp_drawable_filter_new(GIMP_DRAWABLE(result), TS_RESULT_OPERATION, "");
    if (!effect)
        return NULL;
    g_autofree char *text = NULL;
    g_object_get(gimp_drawable_filter_get_config(effect), TS_RESULT_NEWS, &text, NULL);
    if (text && ts_news_find(text, ts_process_id(), news))
        return effect;
    gimp_drawable_filter_delete(effect);
    return NULL;
}

/* GIMP cancels by killing this process, and the job then stops by itself. */
static GimpDrawableFilter *await_end(GimpLayer *result, const char *label, TsNews *news)
{
    GimpDrawableFilter *effect = ask(result, news);
    if (!effect || news->state != TS_JOB_RUNNING)
        return effect;
    gimp_progress_init(label);
    for (gulong pause = FIRST_PAUSE_US; effect && news->state == TS_JOB_RUNNING;) {
        gimp_drawable_filter_delete(effect);
        gimp_progress_update(news->fraction);
        g_usleep(pause);
        pause = MIN(pause + pause / PAUSE_GROWTH, LONGEST_PAUSE_US);
        effect = ask(result, news);
    }
    gimp_progress_end();
    return effect;
}

/* The layer takes the size of the effect that is merged into it. */
static bool collect(GimpLayer *result, GimpDrawableFilter *effect, const GeglRectangle *bounds)
{
    g_object_set(gimp_drawable_filter_get_config(effect), TS_RESULT_OWNER, ts_process_id(), NULL);
    if (!append(result, effect) || !gimp_drawable_merge_filters(GIMP_DRAWABLE(result)))
        return false;
    GeglRectangle made = ts_drawable_bounds(GIMP_DRAWABLE(result));
    return gegl_rectangle_equal(&made, bounds);
}

static bool blame_gimp(TsReport *report)
{
    return ts_fail(&report->reason, "GIMP refused the module's operation: %s",
                   gimp_pdb_get_last_error(gimp_get_pdb()));
}

/* Waits for the job, and makes a layer of its next result. */
static bool receive(GimpLayer *source, const GeglRectangle *bounds, const char *label,
                    GimpLayer **result, TsReport *report)
{
    *result = ts_layer_add(gimp_item_get_image(GIMP_ITEM(source)),
                           GEGL_RECTANGLE(bounds->x, bounds->y, 1, 1),
                           gimp_drawable_has_alpha(GIMP_DRAWABLE(source)));
    TsNews news;
    GimpDrawableFilter *effect = *result ? await_end(*result, label, &news) : NULL;
    if (!effect)
        return ts_fail(&report->reason, "the module did not take the job");
    *report = news.report;
    if (news.state == TS_JOB_DONE)
        return collect(*result, effect, bounds) || blame_gimp(report);
    gimp_drawable_filter_delete(effect);
    return false;
}

static bool send_companion(const TsWork *work, int port, TsReport *report)
{
    TsCompanionLayer companion = work->companions[port];
    TsNews news;
    GimpDrawableFilter *effect =
        start(companion.layer, (TsOrder){.region = companion.place, .port = port})
            ? await_end(companion.layer, _(work->settings->filter->label), &news)
            : NULL;
    return effect ? gimp_drawable_filter_delete(effect) : blame_gimp(report);
}

bool ts_hand_over_filter(const TsWork *work, GimpLayer **results, TsReport *report)
{
    const TsFilter *filter = work->settings->filter;
    GeglRectangle layer = ts_drawable_bounds(GIMP_DRAWABLE(work->source)), bounds = work->region;
    bounds.x += layer.x;
    bounds.y += layer.y;
    for (int port = 0; port < TS_MAX_INPUTS; port++)
        if (work->companions[port].layer && !send_companion(work, port, report))
            return false;
    bool done =
        start(work->source, (TsOrder){.settings = *work->settings, .region = work->region}) ||
        blame_gimp(report);
    for (int index = 0; done && index < ts_output_count(filter); index++)
        done = receive(work->source, &bounds, _(filter->label), &results[index], report);
    return done;
}

GimpLayer *ts_hand_over_rendering(GimpLayer *source, TsReport *report)
{
    GeglRectangle bounds = ts_drawable_bounds(GIMP_DRAWABLE(source));
    GimpLayer *result = NULL;
    bool started = start(source, (TsOrder){.region = {0, 0, bounds.width, bounds.height}}) ||
                   blame_gimp(report);
    return started && receive(source, &bounds, _("Rendering the source"), &result, report) ? result
                                                                                           : NULL;
}
