/* The CUDA back end. Nothing touches the driver before ts_gpu_start. All is thread-safe. */
#pragma once

#include "core/backend.h"

typedef enum {
    TS_GPU_COLD, /* not tried yet, or lost and worth another try */
    TS_GPU_WARM,
    TS_GPU_ABSENT, /* ts_gpu_start fails at once */
} TsGpuState;

TsGpuState ts_gpu_state(void);

/* The back end, started if it was cold; or NULL and the reason. */
const TsBackend *ts_gpu_start(TsError *error);

void ts_gpu_start_in_background(void);

/* TsBackend's `estimate`, for use before the start. */
double ts_gpu_estimate(const TsPass *pass, TsFormat input, TsRect output);
