/* Sums over a sliding window that never subtract, an axis at a time. Each pass sums down the
 * columns and transposes, so that the second runs as coalesced as the first. */
#pragma once

#include "gpu/kernels/planes.h"

/* A thread sums a run of windows; a block, a square of them in every plane. */
enum { TS_WINDOW_RUN = 16, TS_WINDOW_SQUARE = 32 };

typedef struct {
    TsPlanes terms;
    TsPlanes runs; /* row i sums TS_WINDOW_RUN rows of terms, counted from the first window's top */
    TsPlanes sums; /* transposed; a pass that ends in something else uses only the rectangle */
    int radius;
    /* What the passes begin with or end in. */
    TsChannelArguments layer;
    int channel;
} TsWindowArguments;
