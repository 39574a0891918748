/* gpu.h for a build without the CUDA toolkit. */
#include <math.h>

#include "gpu/gpu.h"

TsGpuState ts_gpu_state(void)
{
    return TS_GPU_ABSENT;
}

const TsBackend *ts_gpu_start(TsError *error)
{
    ts_fail(error, "this Tessera was built without CUDA");
    return NULL;
}

void ts_gpu_start_in_background(void)
{
}

double ts_gpu_estimate(const TsPass *pass, TsFormat input, TsRect output)
{
    (void)pass, (void)input, (void)output;
    return INFINITY;
}
