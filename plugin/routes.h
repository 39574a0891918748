/* The two ways to a filtered layer: an operation in GIMP's process, or the engine in this one. */
#pragma once

#include <libgimp/gimp.h>

#include "engine/engine.h"

/* Filters `region` of a scratch layer, in the layer's coordinates, into a new layer or group of the
 * scratch image `target`. That is the source's own, unless the filter makes colour of grey. */
GimpLayer *ts_route_filter(const TsSettings *settings, GimpLayer *source,
                           const GeglRectangle *region, GimpImage *target, TsError *error);

typedef struct {
    bool by_operation;
    TsError why_not;
    TsReport report;
} TsRoute;

/* The same, but it tells the user nothing, and the caller how it went. */
GimpLayer *ts_route_run(const TsSettings *settings, GimpLayer *source, const GeglRectangle *region,
                        GimpImage *target, TsRoute *route);

/* A layer's pixels. Starts GEGL, which a run that hands its work over never waits for. */
GeglBuffer *ts_layer_buffer(GimpLayer *layer);
