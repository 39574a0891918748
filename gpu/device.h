/* The GPU's life: started at first need, shared by all jobs, dropped when it fails. */
#pragma once

#include "gpu/driver.h"
#include "gpu/launch.h"

/* What one worker needs of the GPU. It outlives the job, so that the next finds it warm. */
typedef struct TsLane {
    CUstream stream;
    TsArena arena;
    struct TsLane *next_idle;
} TsLane;

extern const TsAllocator ts_pinned_memory;

bool ts_device_start(TsError *error);

enum { TS_DEVICE_NAME_BYTES = 128 };
extern char ts_device_name[TS_DEVICE_NAME_BYTES]; /* set by the start */

/* TsBackend's `join` and `leave`. In between, the context is current and the state is a TsLane. */
TsStatus ts_device_join(TsWorker *worker);
void ts_device_leave(TsWorker *worker);

/* ts_driver_check for a worker. After TS_FAILED the device is dropped, once all have left. */
TsStatus ts_device_check(TsWorker *worker, CUresult result, const char *doing);

/* Loads the module if this is its first use. */
TsStatus ts_device_function(TsWorker *worker, const char *module, const char *kernel,
                            CUfunction *function);
