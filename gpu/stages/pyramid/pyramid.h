/* What the pyramid's launchers and kernels agree on. */
#pragma once

#include "gpu/kernels/arguments.h"

/* Between a stage's two kernels lie two float4s for each place of `rect`, row after row. */
enum { TS_PYRAMID_SCRATCH_BYTES = 32 };

typedef struct {
    TsStage stage;
    TsTile tile;
    void *scratch;
    TsRect rect;
} TsPyramidArguments;
