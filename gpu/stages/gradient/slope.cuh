/* What a gradient stage shows of gx and gy. */
#pragma once

#include "gpu/kernels/kernel.cuh"

/* Out of line, because a kernel has dozens of calls and most never run. */
static __device__ __noinline__ float slope_direction(float gx, float gy)
{
    if (gx == 0 && gy == 0)
        return 0;
    const float turns = atan2f(gy, gx) * 0.159154943f;
    /* A tiny negative angle would round up to 1. */
    return turns < 0 ? fminf(turns + 1, 0.99999994f) : turns;
}

/* `scale` is the gain over whatever the slopes are still to be divided by. */
__device__ inline float slope_component(TsGradientComponent component, float scale, float gx,
                                        float gy)
{
    if (component == TS_GRADIENT_MAGNITUDE)
        return scale * hypotf(gx, gy);
    if (component == TS_GRADIENT_DIRECTION)
        return slope_direction(gx, gy);
    return scale / 2 * (component == TS_GRADIENT_X ? gx : gy);
}
