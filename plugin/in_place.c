#include "plugin/in_place.h"

#include "gegl/translation.h"
#include "plugin/calls.h"
#include "plugin/chain.h"
#include "plugin/layers.h"

/* GIMP goes on answering during a job. */
static bool still_fits(GimpLayer *result, GimpDrawable *drawable, TsError *error)
{
    GeglRectangle made = ts_drawable_bounds(GIMP_DRAWABLE(result));
    GeglRectangle bounds = ts_drawable_bounds(drawable), wanted = {0};
    gimp_drawable_mask_intersect(drawable, &wanted.x, &wanted.y, &wanted.width, &wanted.height);
    wanted.x += bounds.x;
    wanted.y += bounds.y;
    return gegl_rectangle_equal(&made, &wanted) ||
           ts_fail(error, _("The layer or the selection changed while the filter ran"));
}

/* Merging an effect applies the selection and keeps the undo, in one call that no kill can cut
 * short. This one only passes on its second input, so no pixel leaves GIMP's process. */
static bool replace(GimpDrawable *drawable, GimpLayer *pixels)
{
    GimpDrawableFilter *effect = gimp_drawable_filter_new(drawable, "gimp:replace", "Tessera");
    if (!effect)
        return false;
    gimp_drawable_filter_set_aux_input(effect, "aux", GIMP_DRAWABLE(pixels));
    gimp_drawable_merge_filter(drawable, effect);
    return ts_last_call_succeeded();
}

bool ts_in_place_filter(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                        TsError *error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    for (GimpDrawable **drawable = drawables; *drawable; drawable++) {
        GimpLayer *result = ts_chain_filter(task, image, *drawable, error);
        if (!result)
            return false;
        g_ptr_array_add(results, result);
    }
    for (guint index = 0; index < results->len; index++)
        if (!still_fits(results->pdata[index], drawables[index], error))
            return false;

    bool replaced = true;
    gimp_image_undo_group_start(image);
    for (guint index = 0; replaced && index < results->len; index++)
        replaced = replace(drawables[index], results->pdata[index]) || ts_blame_gimp(error);
    gimp_image_undo_group_end(image);
    return replaced;
}
