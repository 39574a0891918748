#include "plugin/layers.h"

#include "plugin/calls.h"

GeglRectangle ts_drawable_bounds(GimpDrawable *drawable)
{
    GeglRectangle bounds = {0, 0, gimp_drawable_get_width(drawable),
                            gimp_drawable_get_height(drawable)};
    gimp_drawable_get_offsets(drawable, &bounds.x, &bounds.y);
    return bounds;
}

GeglRectangle ts_canvas_bounds(GimpImage *image)
{
    return (GeglRectangle){0, 0, gimp_image_get_width(image), gimp_image_get_height(image)};
}

bool ts_layer_set_bounds(GimpLayer *layer, GeglRectangle bounds)
{
    GeglRectangle now = ts_drawable_bounds(GIMP_DRAWABLE(layer));
    return gegl_rectangle_equal(&now, &bounds) ||
           gimp_layer_resize(layer, bounds.width, bounds.height, now.x - bounds.x,
                             now.y - bounds.y);
}

bool ts_is_plain_layer(GimpDrawable *drawable)
{
    return G_OBJECT_TYPE(drawable) == GIMP_TYPE_LAYER;
}

bool ts_has_effects(GimpDrawable *drawable)
{
    g_autofree GimpDrawableFilter **effects = gimp_drawable_get_filters(drawable);
    return effects && *effects;
}

/* GIMP has no call for this, but refuses most others. */
bool ts_drawable_is_in_image(GimpDrawable *drawable)
{
    GeglRectangle unused;
    gimp_drawable_mask_intersect(drawable, &unused.x, &unused.y, &unused.width, &unused.height);
    return ts_last_call_succeeded();
}

GimpLayer *ts_layer_new(GimpImage *image, const GeglRectangle *bounds, bool alpha)
{
    static const GimpImageType types[2][2] = {
        {GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE},
        {GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE},
    };
    GimpImageType type = types[gimp_image_get_base_type(image) == GIMP_GRAY][alpha];
    GimpLayer *layer = gimp_layer_new(image, NULL, bounds->width, bounds->height, type, 100,
                                      GIMP_LAYER_MODE_NORMAL);
    if (layer)
        gimp_layer_set_offsets(layer, bounds->x, bounds->y);
    return layer;
}

GimpLayer *ts_layer_add(GimpImage *image, const GeglRectangle *bounds, bool alpha)
{
    GimpLayer *layer = ts_layer_new(image, bounds, alpha);
    return layer && gimp_image_insert_layer(image, layer, NULL, 0) ? layer : NULL;
}
