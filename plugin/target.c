#include "plugin/target.h"

#include "gegl/formats.h"
#include "plugin/layers.h"
#include "plugin/module.h"

/* A group's lock holds for what is in it, and a layer's for its mask. */
static bool is_locked(GimpItem *item)
{
    if (GIMP_IS_LAYER_MASK(item))
        item = GIMP_ITEM(gimp_layer_from_mask(GIMP_LAYER_MASK(item)));
    while (item && !gimp_item_get_lock_content(item))
        item = gimp_item_get_parent(item);
    return item != NULL;
}

static void add_drawable(TsTarget *target, GimpDrawable *drawable)
{
    bool is_layer = GIMP_IS_LAYER(drawable);
    target->is_layer &= is_layer;
    target->is_grey |= gimp_drawable_is_gray(drawable);
    target->is_selection |= GIMP_IS_SELECTION(drawable);
    target->is_locked |= is_locked(GIMP_ITEM(drawable));
    target->is_derived |= is_layer && !ts_is_plain_layer(drawable);
    target->has_effects |= GIMP_IS_GROUP_LAYER(drawable) || ts_has_effects(drawable);
}

TsTarget ts_target_of(GimpImage *image, GimpDrawable **drawables)
{
    TsTarget target = {
        .is_layer = true,
        .has_selection = !gimp_selection_is_empty(image),
        .lacks_module = !ts_module_is_loaded(),
        .light = ts_format_light(gimp_drawable_get_format(*drawables)),
    };
    for (GimpDrawable **drawable = drawables; *drawable; drawable++)
        add_drawable(&target, *drawable);
    return target;
}
