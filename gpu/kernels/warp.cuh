/* Sums across a warp. */
#pragma once

#include "gpu/kernels/kernel.cuh"

/* The sum of the values of the earlier lanes. All lanes take part. */
__device__ inline int warp_total_before(int value)
{
    int total = value;
#pragma unroll
    for (int gap = 1; gap < 32; gap *= 2) {
        int earlier = __shfl_up_sync(whole_warp, total, gap);
        total += (int)threadIdx.x % 32 >= gap ? earlier : 0;
    }
    return total - value;
}

/* Every lane gets the same bits. */
template <typename T> __device__ T warp_total(T value)
{
#pragma unroll
    for (int gap = 1; gap < 32; gap *= 2)
        value += __shfl_xor_sync(whole_warp, value, gap);
    return value;
}

#if __CUDA_ARCH__ >= 800
__device__ inline int warp_total(int value)
{
    return __reduce_add_sync(whole_warp, value);
}
#endif
