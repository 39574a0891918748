/* What the opening's launcher and kernels agree on. Keys lie in planes of 32-bit words: each word
 * has as many of one pixel's colours as it holds. */
#pragma once

#include "gpu/kernels/planes.h"

enum { TS_OPENING_THREADS = 256 };

TS_INLINE int ts_opening_planes(TsFormat format)
{
    return ts_ceil_div(ts_colour_channels(format.channels) * ts_sample_bytes(format.sample), 4);
}

/* One pass, along the rows or down the columns. */
typedef struct {
    TsOpening opening;
    TsView source;
    TsPlanes from, to;
    TsRect rect;   /* that it writes */
    bool is_first; /* along the rows: its keys are the source's, not the inverted ones of `from` */
    int columns;   /* along the rows: of output, for each block */
} TsOpeningPass;
