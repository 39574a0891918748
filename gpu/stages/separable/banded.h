/* The shape of the kernels in banded.cu, for them and their launcher. */
#pragma once

#include "gpu/kernels/patch.h"

/* A block's band of output. Each of its warps takes 16 of the columns. */
enum { TS_BANDED_COLUMNS = 64, TS_BANDED_ROWS = 16, TS_BANDED_THREADS = 128 };

/* The tensor cores take this many inputs at a time. Steps start at its multiples in the layer, so
 * that rounding does not depend on the tiling. */
enum { TS_BANDED_STEP = 8 };

TS_INLINE size_t ts_banded_patch_bytes(int reach)
{
    int pitches = ts_patch_pitch(TS_BANDED_COLUMNS + 2 * reach) + ts_patch_pitch(TS_BANDED_COLUMNS);
    return (size_t)pitches * TS_BANDED_ROWS * ts_patch_value_bytes(4);
}

/* For each step and lane: eight floats along the row, and four down the column. */
TS_INLINE size_t ts_banded_weight_bytes(int reach)
{
    size_t steps = (size_t)(2 * reach / TS_BANDED_STEP);
    return ((steps + 2) * 8 + (steps + 1) * 4) * 32 * sizeof(float);
}
