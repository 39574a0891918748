/* gpu.h for a build without the CUDA toolkit: a back end that is never there. */
#include "gpu/gpu.h"

static TsReadiness readiness(const TsBackend *backend)
{
    (void)backend;
    return TS_DEVICE_ABSENT;
}

static bool start(const TsBackend *backend, TsError *error)
{
    (void)backend;
    return ts_fail(error, "this Tessera was built without CUDA");
}

const TsBackend *ts_gpu_new(void)
{
    static const TsDeviceCalls calls = {readiness, start};
    static const TsBackend absent = {"cuda", "", &calls};
    return &absent;
}
