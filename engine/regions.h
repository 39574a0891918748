/* What each pass of a plan must compute for a region of the result. */
#pragma once

#include "engine/engine.h"

typedef struct {
    TsRect of_pass[TS_MAX_PASSES];
    size_t grid_bytes; /* of all grids between the passes */
} TsRegions;

TsRegions ts_regions(const TsPlan *plan, TsRect result);

TsFormat ts_pass_input_format(const TsPlan *plan, int pass);
