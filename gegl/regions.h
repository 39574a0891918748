/* How much an operation computes at a time. */
#pragma once

#include "gegl/reach.h"

/* GIMP asks for small chunks, and each would read a wide filter's whole halo. This widens one,
 * which lies in the layer, to its band of rows. */
GeglRectangle ts_region_worth_computing(const TsRender *layer, GeglRectangle request);
