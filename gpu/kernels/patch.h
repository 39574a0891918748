/* The shapes of shared-memory patches, for kernels and their launchers. */
#pragma once

#include "gpu/kernels/arguments.h"

/* How many neighbouring outputs a thread computes. */
enum { TS_RUN = 8 };

/* Odd, so that a column's values lie in different banks. */
TS_INLINE int ts_patch_pitch(int columns)
{
    return columns + 1;
}

/* A halo, rounded up to whole quads. */
TS_INLINE int ts_patch_margin(int reach)
{
    return (reach + 3) & -4;
}

TS_INLINE size_t ts_patch_value_bytes(int channels)
{
    return channels == 1 ? 4 : 16;
}

/* As many rows as there are banks for such values, so that lanes can take one each. */
TS_INLINE int ts_patch_band(size_t value_bytes)
{
    return value_bytes == 4 ? 32 : 16;
}

typedef struct {
    TsStage stage;
    TsTile tile;
    int columns; /* of output, for each block */
    int rows;    /* separable: of output, for each block; dense: of weights, for each patch */
    const float *weights; /* dense: on the device */
} TsPatchArguments;
