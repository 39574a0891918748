/* The preview's two aids to focusing, for a filter with a map of depth. */
#pragma once

#include <cairo.h>

#include "core/filter.h"
#include "gegl/companion.h"

/* From 0 to 1, at a pixel of the layer. NaN in a hole. */
double ts_focus_depth_at(const TsCompanion *map, int x, int y);

/* Tints what spreads by less than a pixel. The surface shows `area` of the layer, once that is
 * shrunk by `scale`. */
void ts_focus_tint(const TsCompanion *map, const TsSettings *settings, GeglRectangle area,
                   double scale, cairo_surface_t *surface);
