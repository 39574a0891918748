#include "plugin/hand_over.h"

#include <unistd.h>

#include "gegl/orders.h"
#include "gegl/translation.h"
#include "plugin/layers.h"

/* The pauses grow with the time waited, so that they add about 2% to it. */
enum { FIRST_PAUSE_US = 10000, LONGEST_PAUSE_US = 100000, PAUSE_GROWTH = 50 };

/* Appending an effect returns nothing. */
static bool append(GimpLayer *layer, GimpDrawableFilter *effect)
{
    gimp_drawable_append_filter(GIMP_DRAWABLE(layer), effect);
    return gimp_pdb_get_last_status(gimp_get_pdb()) == GIMP_PDB_SUCCESS;
}

static bool start(GimpLayer *source, const TsOrder *order)
{
    GimpDrawableFilter *effect =
        gimp_drawable_filter_new(GIMP_DRAWABLE(source), TS_START_OPERATION, "");
    if (!effect || !append(source, effect))
        return false;
    g_autofree char *text = ts_order_to_text(order);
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
    if (text && ts_news_find(text, getpid(), news))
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
    g_object_set(gimp_drawable_filter_get_config(effect), TS_RESULT_OWNER, getpid(), NULL);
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

bool ts_hand_over_filter(const TsSettings *settings, GimpLayer *source, const GeglRectangle *region,
                         GimpLayer **results, TsReport *report)
{
    const TsFilter *filter = settings->filter;
    GeglRectangle layer = ts_drawable_bounds(GIMP_DRAWABLE(source));
    GeglRectangle part = region ? *region : (GeglRectangle){0, 0, layer.width, layer.height};
    GeglRectangle bounds = {layer.x + part.x, layer.y + part.y, part.width, part.height};
    bool done = start(source, &(TsOrder){getpid(), {layer.width, layer.height}, *settings, part}) ||
                blame_gimp(report);
    const char *label = filter ? _(filter->label) : _("Rendering the source");
    for (int index = 0; done && index < (filter ? ts_output_count(filter) : 1); index++)
        done = receive(source, &bounds, label, &results[index], report);
    return done;
}

GimpLayer *ts_hand_over_rendering(GimpLayer *source, TsReport *report)
{
    GimpLayer *result = NULL;
    return ts_hand_over_filter(&(TsSettings){0}, source, NULL, &result, report) ? result : NULL;
}
