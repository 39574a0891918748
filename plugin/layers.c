#include "plugin/layers.h"

GeglRectangle ts_drawable_bounds(GimpDrawable *drawable)
{
    GeglRectangle bounds = {0, 0, gimp_drawable_get_width(drawable),
                            gimp_drawable_get_height(drawable)};
    gimp_drawable_get_offsets(drawable, &bounds.x, &bounds.y);
    return bounds;
}

/* GIMP has no call for this, but refuses most others. */
bool ts_drawable_is_in_image(GimpDrawable *drawable)
{
    GeglRectangle unused;
    gimp_drawable_mask_intersect(drawable, &unused.x, &unused.y, &unused.width, &unused.height);
    return gimp_pdb_get_last_status(gimp_get_pdb()) == GIMP_PDB_SUCCESS;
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
