/* What libgimp takes several calls for. */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

/* In the image's coordinates. */
GeglRectangle ts_drawable_bounds(GimpDrawable *drawable);
GeglRectangle ts_canvas_bounds(GimpImage *image);

/* Crops or extends it, and moves no pixel. */
bool ts_layer_set_bounds(GimpLayer *layer, GeglRectangle bounds);

/* Not a group, a text layer or the like. */
bool ts_is_plain_layer(GimpDrawable *drawable);
bool ts_has_effects(GimpDrawable *drawable);

/* False before it is added, and once it is removed. */
bool ts_drawable_is_in_image(GimpDrawable *drawable);

/* An empty layer for the image, not yet in it. */
GimpLayer *ts_layer_new(GimpImage *image, const GeglRectangle *bounds, bool alpha);

/* An empty layer on top of the image. */
GimpLayer *ts_layer_add(GimpImage *image, const GeglRectangle *bounds, bool alpha);
