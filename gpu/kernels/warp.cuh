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
