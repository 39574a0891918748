/* The two ways to a filtered layer: an operation in GIMP's process, or the engine in this one. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

/* Filters `region` of a scratch layer, in the layer's coordinates, into a new layer of the scratch
 * image `target`. That is the source's own, unless the filter makes colour of grey. */
GimpLayer *ts_route_filter(const TsSettings *settings, GimpLayer *source,
                           const GeglRectangle *region, GimpImage *target, TsError *error);

/* A layer's pixels. Starts GEGL, which a run that hands its work over never waits for. */
GeglBuffer *ts_layer_buffer(GimpLayer *layer);
