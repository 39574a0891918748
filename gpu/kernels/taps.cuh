/* For kernels that walk a list of taps, each of which is two short offsets and a float. */
#pragma once

#include "gpu/kernels/kernel.cuh"

struct Tap {
    int x, y;
    float number;
};

/* In one load, which a whole warp shares. */
template <typename Listed> __device__ Tap load_tap(const Listed *listed)
{
    static_assert(sizeof(Listed) == sizeof(int2));
    const int2 words = __ldg(reinterpret_cast<const int2 *>(listed));
    return {int16_t(words.x), words.x >> 16, __int_as_float(words.y)};
}

__device__ inline float add_product(float sum, float weight, float value)
{
    return fmaf(weight, value, sum);
}

__device__ inline float4 add_product(float4 sum, float weight, float4 value)
{
    return make_float4(fmaf(weight, value.x, sum.x), fmaf(weight, value.y, sum.y),
                       fmaf(weight, value.z, sum.z), fmaf(weight, value.w, sum.w));
}
