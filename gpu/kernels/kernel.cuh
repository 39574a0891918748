/* How kernels are declared. The tests compile the same files for the CPU, with their own version.
 */
#pragma once

#ifdef __CUDACC__

/* A kernel takes one struct, named `arguments`, which stays in constant memory. */
#define TS_KERNEL(name, Arguments, most_threads)                                                   \
    extern "C" __global__ void __launch_bounds__(most_threads)                                     \
        name(const __grid_constant__ Arguments arguments)

template <typename T> __device__ T *dynamic_shared()
{
    extern __shared__ uint4 shared_words[];
    return reinterpret_cast<T *>(shared_words);
}

/* For a positive, normal base. Unlike __powf, it spends nothing on denormals. */
__device__ inline float quick_power(float base, float exponent)
{
    float logarithm, power;
    asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(logarithm) : "f"(base));
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(logarithm * exponent));
    return power;
}

__device__ inline void prefetch(const void *address)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

#endif

#include "gpu/kernels/arguments.h"

constexpr unsigned whole_warp = 0xffffffff;
