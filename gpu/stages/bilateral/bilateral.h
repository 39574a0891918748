/* The bilateral filter, a channel at a time: see core/stages/bilateral.h. */
#pragma once

#include "gpu/kernels/planes.h"

/* A block of the exact kernel filters a square, and a thread a short column of it. */
enum { TS_BILATERAL_SQUARE = 32, TS_BILATERAL_COLUMN = 4 };

typedef struct {
    TsBilateral filter;
    TsPlanes channels, results;
    int channel;
    TsRect band;       /* of the results, to compute */
    TsPlanes from, to; /* grids: a plane of float2 (weight, sum) for each level */
    bool blurs_down;
} TsBilateralArguments;
