#pragma once

#include "gpu/kernels/planes.h"

/* A block has this many warps, and each of its threads sums this many rows of one column. */
enum { TS_SPREAD_WARPS = 4, TS_SPREAD_ROWS = 8 };

/* The planes hold a float for each pixel of one channel, and otherwise a float4. */
typedef struct {
    TsStage stage; /* with its strokes on the device */
    TsTile tile;
    TsPlanes values, before, sums; /* unless halved, the last level goes straight to the store */
    int level;
} TsSpreadArguments;
