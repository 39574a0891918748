/* The two ways to a filtered layer: an operation in GIMP's process, or the engine in this one. */
#pragma once

#include <libgimp/gimp.h>

#include "engine/engine.h"
#include "plugin/work.h"

/* Makes a new layer or group in the target image. */
GimpLayer *ts_route_filter(const TsWork *work, TsError *error);

typedef struct {
    bool by_operation;
    TsError why_not;
    TsReport report;
} TsRoute;

/* The same, but it tells the user nothing, and the caller how it went. */
GimpLayer *ts_route_run(const TsWork *work, TsRoute *route);

/* A layer's pixels. Starts GEGL, which a run that hands its work over never waits for. */
GeglBuffer *ts_layer_buffer(GimpLayer *layer);
