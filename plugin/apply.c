#include "plugin/apply.h"

#include "gegl/translation.h"
#include "plugin/calls.h"
#include "plugin/effects.h"
#include "plugin/in_place.h"
#include "plugin/new_layers.h"
#include "plugin/scratch.h"
#include "plugin/target.h"

static bool check_drawable(GimpImage *image, GimpDrawable *drawable, TsError *error)
{
    g_autofree char *name = gimp_item_get_name(GIMP_ITEM(drawable));
    if (gimp_item_get_image(GIMP_ITEM(drawable)) != image)
        return ts_fail(error, _("“%s” belongs to another image"), name);
    GeglRectangle region;
    if (gimp_drawable_mask_intersect(drawable, &region.x, &region.y, &region.width, &region.height))
        return true;
    if (!ts_drawable_is_in_image(drawable))
        return ts_fail(error, _("“%s” has not been added to the image"), name);
    return ts_fail(error, _("The selection misses “%s”"), name);
}

static bool check_image(GimpImage *image, TsError *error)
{
    if (gimp_image_get_base_type(image) == GIMP_INDEXED)
        return ts_fail(error, _("An indexed image cannot be filtered: convert it to RGB first"));
    return true;
}

static bool check_drawables(GimpImage *image, GimpDrawable **drawables, TsError *error)
{
    if (!drawables || !*drawables)
        return ts_fail(error, _("There is no drawable to filter: choose a layer, mask or channel"));
    for (GimpDrawable **drawable = drawables; *drawable; drawable++)
        if (!check_drawable(image, *drawable, error))
            return false;
    return true;
}

static bool check_task(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                       TsError *error)
{
    bool reads_drawables = task->source == TS_SOURCE_DRAWABLE;
    if (reads_drawables && !check_drawables(image, drawables, error))
        return false;
    for (int index = 0; index < task->count; index++)
        if (!ts_settings_check(&task->steps[index], error))
            return false;
    TsTarget target = {0};
    if (reads_drawables && ts_task_changes_source(task))
        target = ts_target_of(image, drawables);
    TsError reason;
    return ts_task_check(task, &target, &reason) || ts_fail(error, "%s", _(reason.message));
}

/* A message may have been cut short inside a character. */
static void set_error(GError **error, const TsError *reason)
{
    g_autofree char *text = g_utf8_make_valid(reason->message, -1);
    g_set_error_literal(error, GIMP_PLUG_IN_ERROR, 0, text);
}

gboolean ts_apply_check(GimpImage *image, GimpDrawable **drawables, GError **error)
{
    TsError reason;
    bool acceptable = check_image(image, &reason) && check_drawables(image, drawables, &reason);
    if (!acceptable)
        set_error(error, &reason);
    return acceptable;
}

static GimpDrawable *carry_out(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                               GimpRunMode mode, TsError *error)
{
    if (!check_image(image, error) || !check_task(task, image, drawables, error))
        return NULL;
    ts_scratch_delete_all();
    switch (task->result) {
    case TS_RESULT_EFFECT:
        return ts_effects_append(task, image, drawables, error) ? *drawables : NULL;
    case TS_RESULT_IN_PLACE:
        return ts_in_place_filter(task, image, drawables, error) ? *drawables : NULL;
    default:
        return GIMP_DRAWABLE(ts_new_layers_make(task, image, drawables, mode, error));
    }
}

GimpDrawable *ts_apply(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                       GimpRunMode mode, GError **error)
{
    ts_expect_failing_calls();
    TsError reason = {0};
    GimpDrawable *first = carry_out(task, image, drawables, mode, &reason);
    if (!first && !*reason.message)
        ts_blame_gimp(&reason);
    if (!first)
        set_error(error, &reason);
    ts_scratch_delete_all();
    if (first && mode != GIMP_RUN_NONINTERACTIVE)
        gimp_displays_flush();
    return first;
}
