#include "plugin/chain.h"

#include "gegl/reach.h"
#include "plugin/companions.h"
#include "plugin/routes.h"
#include "plugin/scratch.h"
#include "recipes/recipe.h"

/* In the source's coordinates. */
static GeglRectangle selected_region(GimpImage *image, GimpDrawable *drawable)
{
    GeglRectangle region;
    if (drawable) {
        gimp_drawable_mask_intersect(drawable, &region.x, &region.y, &region.width, &region.height);
        return region;
    }
    int right, bottom;
    gimp_selection_bounds(image, &(gboolean){0}, &region.x, &region.y, &right, &bottom);
    return (GeglRectangle){region.x, region.y, right - region.x, bottom - region.y};
}

/* Each step computes what the next one reads. */
static void plan_regions(TsWork *works, int count, GeglRectangle extent, GeglRectangle wanted)
{
    works[count - 1].region = wanted;
    for (int index = count - 1; index > 0; index--) {
        TsRender step = {
            .settings = works[index].settings,
            .format = gimp_drawable_get_format(GIMP_DRAWABLE(works->source)),
            .extent = extent,
        };
        works[index - 1].region = ts_region_in_reach(&step, works[index].region);
    }
}

static GimpLayer *copy_source(const TsTask *task, GimpImage *image, GimpDrawable *drawable)
{
    if (!drawable)
        return ts_scratch_copy_visible(image);
    /* Its effects stay, and will work on the new pixels. */
    if (task->result == TS_RESULT_IN_PLACE)
        return ts_scratch_copy_bare(drawable);
    return ts_scratch_copy(drawable);
}

static GimpLayer *run_step(TsWork *work, GimpImage *image, TsError *error)
{
    bool needs_rgb =
        gimp_drawable_is_gray(GIMP_DRAWABLE(work->source)) && ts_step_gains_colour(work->settings);
    work->target =
        needs_rgb ? ts_scratch_new(image, GIMP_RGB) : gimp_item_get_image(GIMP_ITEM(work->source));
    return ts_route_filter(work, error);
}

/* Borders and grids belong to the whole layer, so a part becomes that again. */
static bool pass_on(const TsWork *done, GimpLayer *result, GeglRectangle bounds, TsWork *next)
{
    next->source = result;
    return gimp_image_remove_layer(gimp_item_get_image(GIMP_ITEM(done->source)), done->source) &&
           ts_layer_set_bounds(result, bounds);
}

GimpLayer *ts_chain_filter(const TsTask *task, GimpImage *image, GimpDrawable *drawable,
                           TsError *error)
{
    GeglRectangle bounds = drawable ? ts_drawable_bounds(drawable) : ts_canvas_bounds(image);
    GeglRectangle extent = {0, 0, bounds.width, bounds.height};
    TsWork works[TS_MAX_RECIPE_STEPS] = {0};
    for (int index = 0; index < task->count; index++) {
        works[index].settings = &task->steps[index];
        if (!ts_companions_copy(&task->steps[index], image, bounds, works[index].companions, error))
            return NULL;
    }
    works->source = copy_source(task, image, drawable);
    if (!works->source)
        return NULL;
    bool is_whole = task->result == TS_RESULT_MASKED_LAYER;
    plan_regions(works, task->count, extent, is_whole ? extent : selected_region(image, drawable));

    for (TsWork *work = works;; work++) {
        GimpLayer *result = run_step(work, image, error);
        if (!result || work == works + task->count - 1)
            return result;
        if (!pass_on(work, result, bounds, work + 1))
            return NULL;
    }
}
