/* What a filter reads, and what a change spoils. Of each `layer`, only the settings, format and
 * extent count. */
#pragma once

#include "gegl/render.h"

bool ts_layer_is_endless(const TsRender *layer);

/* The pixels within the filter's reach of `rect`, across a wrapping border too: both those that it
 * needs and those that it affects. */
GeglRectangle ts_region_in_reach(const TsRender *layer, GeglRectangle rect);

/* The extent to filter for `request`: the layer's, or of an endless one the part that matters. */
GeglRectangle ts_region_finite_extent(const TsRender *layer, GeglRectangle request);
