/* What the stencil kernels and their launchers agree on. */
#pragma once

#include "gpu/kernels/arguments.h"

enum { TS_STENCIL_THREADS = 128, TS_STENCIL_MOST_REACH = 6 };

/* The input that a thread owns of each row. Bytes that become floats make 16 bytes of output. */
enum { TS_STENCIL_BYTES = 16, TS_WIDENING_STENCIL_BYTES = 4 };

typedef struct {
    TsStage stage;
    TsTile tile;
    int vectors_across;
    int rows; /* for each thread */
    float across[2 * TS_STENCIL_MOST_REACH + 1], down[2 * TS_STENCIL_MOST_REACH + 1]; /* weights */
} TsStencilArguments;
