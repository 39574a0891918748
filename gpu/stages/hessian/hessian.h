/* The shape of the kernel in hessian.cu, for it and its launcher. */
#pragma once

#include "gpu/kernels/patch.h"

/* A block takes TS_RUN rows, and has a thread for each column that it reads. */
enum { TS_HESSIAN_THREADS = 256 };

/* Of output, for each block: whole runs, in what the halo leaves. */
TS_INLINE int ts_hessian_columns(int reach)
{
    return (TS_HESSIAN_THREADS - 2 * reach) / TS_RUN * TS_RUN;
}

typedef struct {
    TsStage stage;
    TsTile tile;
    TsHessian taps;
} TsHessianArguments;
