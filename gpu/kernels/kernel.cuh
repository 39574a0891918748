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

#endif

#include "gpu/kernels/arguments.h"

constexpr unsigned whole_warp = 0xffffffff;
