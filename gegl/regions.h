/* The geometry of an operation: what it reads, what a change spoils, and how much to compute.
 * Of each `layer`, only the settings, format and extent count. */
#pragma once

#include <cairo.h>

#include "gegl/render.h"

/* The pixels within the filter's reach of `rect`, across a wrapping border too: both those that it
 * needs and those that it affects. */
GeglRectangle ts_region_in_reach(const TsRender *layer, GeglRectangle rect);

/* The extent to filter for `request`: the layer's, or of an endless one the part that matters. */
GeglRectangle ts_region_finite_extent(const TsRender *layer, GeglRectangle request);

/* GIMP asks for small chunks, and each would read a wide filter's whole halo. This widens one to
 * the part of its band of rows that is not yet `done`. */
GeglRectangle ts_region_worth_computing(const TsRender *layer, GeglRectangle request,
                                        const cairo_region_t *done);
