/* A GPU's life: started at first need, shared by all jobs, dropped when it fails. */
#pragma once

#include <stdatomic.h>

#include "gpu/card.h"
#include "gpu/modules.h"
#include "platform/platform.h"

/* What one worker needs of the GPU. It outlives the job, so that the next finds it warm. */
typedef struct TsStream {
    CUstream queue;
    CUevent drained; /* waiting for this sleeps, where waiting for the queue would spin */
    TsArena arena, staging;
    struct TsStream *next_idle;
} TsStream;

/* A back end's `state`. */
typedef struct TsDevice {
    TsAllocator memory, pinned;
    _Atomic TsReadiness readiness;
    struct TsDevice *next; /* of all in the process */

    TsLock lock; /* of the rest. The card changes only while nobody has joined. */
    TsCard card;
    CUcontext context;
    CUmodule modules[TS_MODULE_COUNT];
    CUfunction functions[TS_KERNEL_END];
    bool broken, broken_for_good;
    TsError why_unusable;
    TsStream *idle_streams[2]; /* by their workers' `takes_much`: they hold other blocks */
    int busy_streams;
    double last_use;
    bool janitor_awake;
} TsDevice;

/* Touches no driver. The device must last as long as the process. */
void ts_device_init(TsDevice *device);

TsReadiness ts_device_readiness(const TsBackend *backend);
bool ts_device_start(const TsBackend *backend, TsError *error);
void ts_device_start_in_background(const TsBackend *backend);
TsSpeed ts_device_speed(const TsBackend *backend);

/* In between, the context is current and the worker's state is a TsStream. */
TsStatus ts_device_join(TsWorker *worker);
void ts_device_leave(TsWorker *worker);

size_t ts_device_spare_bytes(TsWorker *worker);

/* ts_driver_check for a worker. After TS_FAILED the device is dropped, once all have left. */
TsStatus ts_device_check(TsWorker *worker, CUresult result, const char *doing);

/* Loads the kernel's module if this is its first use. */
TsStatus ts_device_function(TsWorker *worker, TsGpuKernel kernel, CUfunction *function);
