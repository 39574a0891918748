/* NVIDIA's driver library, opened at run time so that Tessera also starts where there is none. */
#pragma once

#include <cuda.h>

#include "core/error.h"

/* cuda.h turns each name into that of its current version, here as everywhere else. Driver 525
 * has them all. */
#define TS_DRIVER_CALLS(X)                                                                         \
    X(cuInit)                                                                                      \
    X(cuDriverGetVersion)                                                                          \
    X(cuGetErrorString)                                                                            \
    X(cuDeviceGet)                                                                                 \
    X(cuDeviceGetName)                                                                             \
    X(cuDeviceGetAttribute)                                                                        \
    X(cuDevicePrimaryCtxRetain)                                                                    \
    X(cuDevicePrimaryCtxRelease)                                                                   \
    X(cuCtxPushCurrent)                                                                            \
    X(cuCtxPopCurrent)                                                                             \
    X(cuModuleLoadData)                                                                            \
    X(cuModuleUnload)                                                                              \
    X(cuModuleGetFunction)                                                                         \
    X(cuFuncSetAttribute)                                                                          \
    X(cuStreamCreate)                                                                              \
    X(cuStreamDestroy)                                                                             \
    X(cuEventCreate)                                                                               \
    X(cuEventDestroy)                                                                              \
    X(cuEventRecord)                                                                               \
    X(cuEventQuery)                                                                                \
    X(cuEventSynchronize)                                                                          \
    X(cuMemGetInfo)                                                                                \
    X(cuMemAlloc)                                                                                  \
    X(cuMemFree)                                                                                   \
    X(cuMemHostAlloc)                                                                              \
    X(cuMemFreeHost)                                                                               \
    X(cuMemcpy2DAsync)                                                                             \
    X(cuMemsetD8Async)                                                                             \
    X(cuLaunchKernel)

#define TS_DRIVER_MEMBER(call) __typeof__(call) *(call);

typedef struct {
    TS_DRIVER_CALLS(TS_DRIVER_MEMBER)
} TsDriver;

/* Valid once ts_driver_open has succeeded. */
extern TsDriver ts_driver;

bool ts_driver_open(TsError *error);

/* TS_OK, or the status and message for a failure while `doing` something. */
TsStatus ts_driver_check(CUresult result, const char *doing, TsError *error);

/* Whether another start in this process would only waste its time on the same failure. */
bool ts_driver_is_hopeless(CUresult result);
