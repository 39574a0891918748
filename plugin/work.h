/* A filter's job, on layers of scratch images. */
#pragma once

#include "core/filter.h"
#include "plugin/layers.h"

typedef struct {
    GimpLayer *layer;    /* NULL if there is none */
    GeglRectangle place; /* as in TsCompanion */
} TsCompanionLayer;

typedef struct {
    const TsSettings *settings;
    GimpLayer *source;
    GeglRectangle region; /* to filter, in the source's coordinates */
    GimpImage *target;    /* of the result: the source's, unless the filter makes colour of grey */
    TsCompanionLayer companions[TS_MAX_INPUTS]; /* by port */
} TsWork;
