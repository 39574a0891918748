/* What libgimp takes several calls for. */
#pragma once

#include <libgimp/gimp.h>
#include <stdbool.h>

/* In the image's coordinates. */
GeglRectangle ts_drawable_bounds(GimpDrawable *drawable);

/* False before it is added, and once it is removed. */
bool ts_drawable_is_in_image(GimpDrawable *drawable);

/* An empty layer for the image, not yet in it. */
GimpLayer *ts_layer_new(GimpImage *image, const GeglRectangle *bounds, bool alpha);

/* An empty layer on top of the image. */
GimpLayer *ts_layer_add(GimpImage *image, const GeglRectangle *bounds, bool alpha);
