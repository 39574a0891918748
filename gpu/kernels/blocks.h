/* What the stages that filter 8x8 blocks of opponent colours hand to their kernels. */
#pragma once

#include "gpu/kernels/planes.h"

typedef struct {
    TsStage stage;
    TsTile tile;
    /* All cover the stage's input, so that one offset finds a pixel in each. */
    TsPlanes input, guide, changes;
    int rows; /* of output for each block of threads, in a sliding DCT */
} TsBlockArguments;
