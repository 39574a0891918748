#pragma once

#include "gpu/kernels/kernel.cuh"
#include "gpu/kernels/planes.h"

template <typename T> __device__ T &element(const TsPlanes &planes, int plane, int x, int y)
{
    return static_cast<T *>(planes.data)[plane * planes.spacing +
                                         (y - planes.rect.y) * planes.pitch + (x - planes.rect.x)];
}

__device__ inline bool has_row(const TsRect &rect, int y)
{
    return unsigned(y - rect.y) < unsigned(rect.height);
}

__device__ inline bool has_column(const TsRect &rect, int x)
{
    return unsigned(x - rect.x) < unsigned(rect.width);
}

/* For launches made by ts_launch_over: the first of this thread's `columns`, and its row. */
__device__ inline int2 place_in(const TsRect &rect, int columns)
{
    return make_int2(ts_first_column(rect) + columns * (blockIdx.x * blockDim.x + threadIdx.x),
                     rect.y + blockIdx.y * blockDim.y + threadIdx.y);
}

__device__ inline bool is_inside(const TsRect &rect, int2 place)
{
    return has_column(rect, place.x) && has_row(rect, place.y);
}

/* 1 if the layer has no alpha. */
__device__ inline float alpha_at(const TsPlanes &channels, int x, int y)
{
    return ts_has_alpha(channels.count) ? element<float>(channels, channels.count - 1, x, y) : 1;
}

/* A pixel as in a Quad, from value(channel). */
template <typename Value> __device__ float4 make_pixel(int channels, Value value)
{
    const float first = value(0), alpha = ts_has_alpha(channels) ? value(channels - 1) : 1;
    return channels < 3 ? make_float4(first, first, first, alpha)
                        : make_float4(first, value(1), value(2), alpha);
}
