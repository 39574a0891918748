/* The launcher of kernels/window_sums.h, for the box on floats and the guided filter. */
#pragma once

#include "gpu/kernels/window_sums.h"
#include "gpu/launchers/planes.h"

/* The kernels of one axis. */
typedef struct {
    TsGpuKernel runs, windows;
    size_t sum_bytes;
} TsWindowAxis;

/* The first axis of plain sums of floats. */
extern const TsWindowAxis ts_float_columns;

/* Sums `arguments.terms` over the windows around the pixels of `arguments.sums`. */
TsStatus ts_sum_windows(TsWorker *worker, TsWindowAxis columns, TsWindowAxis rows, TsSize radius,
                        TsWindowArguments arguments);
