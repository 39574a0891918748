/* A warp finds a leader's members. A lane has one column of the candidates. */
#pragma once

#include "gpu/kernels/warp.cuh"

constexpr int candidate_rows = 2 * TS_GROUP_SEARCH;
static_assert(candidate_rows == 32 && TS_GROUP_MEMBERS == 32, "a lane for each");

using Keys = unsigned[candidate_rows];

/* Each pixel that a lane reads serves the eight candidates that hold it. */
__device__ __forceinline__ void compare(const float *leader, int pitch, Keys &keys)
{
    const int dx = int(threadIdx.x) - TS_GROUP_SEARCH;
    float distances[candidate_rows] = {};
#pragma unroll 1
    for (int x = 0; x < TS_BLOCK; x++, leader++) {
        float own[TS_BLOCK];
#pragma unroll
        for (int y = 0; y < TS_BLOCK; y++)
            own[y] = __ldg(leader + y * pitch);
        const float *pixels = leader + dx - TS_GROUP_SEARCH * pitch;
#pragma unroll
        for (int row = 0; row < candidate_rows + TS_BLOCK - 1; row++, pixels += pitch) {
            const float pixel = __ldg(pixels);
#pragma unroll
            for (int y = 0; y < TS_BLOCK; y++)
                if (row - y >= 0 && row - y < candidate_rows)
                    distances[row - y] += (pixel - own[y]) * (pixel - own[y]);
        }
    }
#pragma unroll
    for (int row = 0; row < candidate_rows; row++) {
        const int dy = row - TS_GROUP_SEARCH;
        const unsigned bits = max(__float_as_uint(distances[row]), unsigned(TS_PLACES));
        keys[row] = (dx || dy ? bits & ~(TS_PLACES - 1u) : 0) | ts_group_place(dx, dy);
    }
}

/* Has just the members' keys below it. No two keys are equal, so there is one. */
__device__ __forceinline__ unsigned dividing_key(const Keys &keys)
{
    unsigned limit = 0;
#pragma unroll 1
    for (unsigned bit = 1u << 31; bit; bit /= 2) {
        int below = 0;
#pragma unroll
        for (unsigned key : keys)
            below += key < limit + bit;
        below = warp_total(below);
        limit += below <= TS_GROUP_MEMBERS ? bit : 0;
        if (below == TS_GROUP_MEMBERS)
            break;
    }
    return limit;
}

/* Lists how far each member's corner is from the leader's, in floats. */
__device__ __forceinline__ void find_members(const float *leader, int pitch, int *offsets)
{
    Keys keys;
    compare(leader, pitch, keys);
    const unsigned limit = dividing_key(keys);
    unsigned chosen = 0;
#pragma unroll
    for (int row = 0; row < candidate_rows; row++)
        chosen |= unsigned(keys[row] < limit) << row;
    for (offsets += warp_total_before(__popc(chosen)); chosen; chosen &= chosen - 1)
        *offsets++ =
            (__ffs(chosen) - 1 - TS_GROUP_SEARCH) * pitch + int(threadIdx.x) - TS_GROUP_SEARCH;
    __syncwarp();
}
