/* The shape of the kernels in narrow.cu, for them and their launcher. */
#pragma once

#include "gpu/kernels/arguments.h"

enum { TS_NARROW_RADIUS = 8, TS_NARROW_WARPS = 4 };

/* Of output, for each warp: its outer two quads on either side are the halo. */
enum { TS_NARROW_COLUMNS = 4 * 32 - 2 * TS_NARROW_RADIUS };

typedef struct {
    TsStage stage;
    TsTile tile;
    int rows; /* of output, for each warp */
} TsNarrowArguments;
