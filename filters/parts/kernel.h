/* Weights of any outline without holes, for TS_STAGE_SPARSE. */
#pragma once

#include "core/graph.h"

enum { TS_MOST_KERNEL_REACH = 128, TS_MOST_KERNEL_WEIGHTS = 4096 };

typedef struct {
    TsWeightRun runs[2 * TS_MOST_KERNEL_REACH + 1]; /* a column each */
    float weights[TS_MOST_KERNEL_WEIGHTS];
    int run_count, weight_count;
    TsSize reach;
} TsKernel;

typedef double TsWeightAt(const void *shape, int x, int y);

/* The weights within `reach` along each axis, without the zeros above and below each column. They
 * must fit. */
void ts_kernel_sample(TsKernel *kernel, TsWeightAt *weight_at, const void *shape, int reach);

/* Scales the weights to sum to 1. */
void ts_kernel_normalise(TsKernel *kernel);

/* A stage that correlates any plane of this plane's graph with the kernel. */
TsStage ts_kernel_stage(const TsKernel *kernel, TsPlane plane);
