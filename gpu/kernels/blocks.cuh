/* Stages that filter blocks sum the changes that they make, in opponent colours. */
#pragma once

#include "gpu/kernels/blocks.h"
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"
#include "gpu/kernels/warp.cuh"

__device__ inline const TsNoise *noise_of(const TsBlockArguments &arguments)
{
    return reinterpret_cast<const TsNoise *>(arguments.tile.others[0].data);
}

/* A channel's variances before the gain, across a warp: a lane has its own frequency, and the one
 * 32 further. */
struct Variances {
    float of[2], mean;

    __device__ Variances(const TsNoise *noise, const TsAssumedNoise &assumed, int channel)
    {
        for (int half = 0; half < 2; half++)
            of[half] = ts_noise_variance(noise, &assumed, channel, threadIdx.x + 32 * half);
        mean = warp_total(of[0] + of[1]) / TS_FREQUENCIES;
    }

    __device__ bool is_negligible() const
    {
        return mean <= TS_LEAST_VARIANCE;
    }
};

/* Stores a quad of the input plus its changes, each of which is first multiplied by a scale. */
__device__ __forceinline__ void store_changed(const TsBlockArguments &arguments, int2 at,
                                              const float (&scales)[4])
{
    using Four = Packed<float, 4>;
    auto load = [&](int channel) {
        return reinterpret_cast<const Four &>(
            element<float>(arguments.changes, channel, at.x, at.y));
    };
    const bool is_grey = arguments.input.count == 1;
    const Four first = load(0), second = is_grey ? Four{} : load(1),
               third = is_grey ? Four{} : load(2);
    Quad quad = read_quad(arguments.tile.input, at.x, at.y);
#pragma unroll
    for (int index = 0; index < 4; index++) {
        const float grey = first[index] * (is_grey ? 1 : TS_OPPONENT_0);
        const float warm = second[index] * TS_OPPONENT_1, purple = third[index] * TS_OPPONENT_2;
        quad.pixel[index].x += scales[index] * (grey + purple + warm);
        quad.pixel[index].y += scales[index] * (grey - 2 * purple);
        quad.pixel[index].z += scales[index] * (grey + purple - warm);
    }
    store_quad(arguments.stage, arguments.tile, at.x, at.y, quad);
}
