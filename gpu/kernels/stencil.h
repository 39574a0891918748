/* What the stencil kernels and their launchers agree on. */
#pragma once

#include "gpu/kernels/arguments.h"

enum { TS_STENCIL_THREADS = 128, TS_STENCIL_BYTES = 16 };

typedef struct {
    TsStage stage;
    TsTile tile;
    int vectors_across;
    int rows; /* for each thread */
    /* For one component of a gradient: the five weights along the row and down the column. */
    float across[5], down[5];
} TsStencilArguments;
