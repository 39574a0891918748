/* TS_STAGE_BIN: blocks of one value, counted from the layer's origin. */
#pragma once

#include "core/pixels.h"

typedef struct {
    int step, size;
} TsBinAxis;

typedef struct {
    TsBinAxis x, y;
} TsBin;

/* The pixel whose value its whole bin takes. `index` lies in the layer. */
TS_INLINE int ts_bin_centre(TsBinAxis axis, int index)
{
    return ts_min(index / axis.step * axis.step + axis.step / 2, axis.size - 1);
}
