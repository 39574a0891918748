#include "plugin/outputs.h"

static void set_blending(GimpLayer *layer, TsBlend blend)
{
    static const GimpLayerMode modes[] = {
        [TS_BLEND_NORMAL] = GIMP_LAYER_MODE_NORMAL,
        [TS_BLEND_LINEAR_LIGHT] = GIMP_LAYER_MODE_LINEAR_LIGHT,
    };
    BablModelFlag flags = babl_get_model_flags(gimp_drawable_get_format(GIMP_DRAWABLE(layer)));
    GimpLayerColorSpace stored = GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR;
    if (flags & BABL_MODEL_FLAG_LINEAR)
        stored = GIMP_LAYER_COLOR_SPACE_RGB_LINEAR;
    if (flags & BABL_MODEL_FLAG_PERCEPTUAL)
        stored = GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL;
    gimp_layer_set_mode(layer, modes[blend]);
    gimp_layer_set_blend_space(layer, stored);
    gimp_layer_set_composite_space(layer, stored);
    gimp_layer_set_composite_mode(layer, GIMP_LAYER_COMPOSITE_CLIP_TO_BACKDROP);
}

/* An image's layers all have different names, and the source may have an output's. */
static void take_name(GimpLayer *layer, const char *name)
{
    GimpLayer *rival = gimp_image_get_layer_by_name(gimp_item_get_image(GIMP_ITEM(layer)), name);
    if (rival)
        gimp_item_set_name(GIMP_ITEM(rival), "Source");
    gimp_item_set_name(GIMP_ITEM(layer), name);
}

GimpLayer *ts_outputs_join(const TsFilter *filter, GimpLayer *const *layers)
{
    if (ts_output_count(filter) == 1)
        return layers[0];
    GimpImage *scratch = gimp_item_get_image(GIMP_ITEM(layers[0]));
    GimpLayer *group = GIMP_LAYER(gimp_group_layer_new(scratch, NULL));
    bool grouped = gimp_image_insert_layer(scratch, group, NULL, 0);
    for (int index = 0; grouped && index < ts_output_count(filter); index++) {
        take_name(layers[index], filter->outputs[index].name);
        if (index > 0)
            set_blending(layers[index], filter->outputs[index].blend);
        grouped = gimp_image_reorder_item(scratch, GIMP_ITEM(layers[index]), GIMP_ITEM(group), 0);
    }
    return grouped ? group : NULL;
}

GimpLayer *ts_outputs_first(GimpLayer *joined)
{
    if (!GIMP_IS_GROUP_LAYER(joined))
        return joined;
    g_autofree GimpItem **layers = gimp_item_get_children(GIMP_ITEM(joined));
    return GIMP_LAYER(layers[gimp_core_object_array_get_length((GObject **)layers) - 1]);
}
