/* TS_STAGE_SPARSE: a correlation with weights that fill little of their rectangle, as a long
 * slanted line does. They stand in upright runs, within the stage's reach. */
#pragma once

#include "core/pixels.h"

typedef struct {
    int16_t x, y; /* of its top weight, from the output pixel */
    int16_t count;
} TsWeightRun;

typedef struct {
    const TsWeightRun *runs; /* from ts_table, as are the weights */
    const float *weights;    /* one run's after another's */
    int run_count, weight_count;
    bool mirrored; /* the runs go from left to right, and the last ones are the first ones again */
} TsSparse;
