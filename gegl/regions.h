/* How much an operation computes at a time. */
#pragma once

#include <cairo.h>

#include "gegl/reach.h"

/* GIMP asks for small chunks, and each would read a wide filter's whole halo. This widens one to
 * the part of its band of rows that is not yet `done`. */
GeglRectangle ts_region_worth_computing(const TsRender *layer, GeglRectangle request,
                                        const cairo_region_t *done);
