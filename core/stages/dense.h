/* TS_STAGE_DENSE: a correlation with a full table of weights. */
#pragma once

enum { TS_MAX_DENSE_SIDE = 63 };

typedef struct {
    const float *weights; /* (2 reach_y + 1) rows of (2 reach_x + 1), from ts_table */
} TsDense;
