#pragma once

#include "gpu/kernels/planes.cuh"
#include "gpu/stages/pyramid/pyramid.h"

/* The two halves of a place lie in rows of their own, so that a warp's loads are close together. */
__device__ inline float4 &scratch_at(const TsPyramidArguments &arguments, int x, int y, int half)
{
    const TsRect &rect = arguments.rect;
    return static_cast<float4 *>(
        arguments.scratch)[ptrdiff_t(2 * (y - rect.y) + half) * rect.width + (x - rect.x)];
}

__device__ inline float tap_weight(const TsResampleTaps &taps, int tap)
{
    return ts_spline(taps.start + tap * taps.pitch);
}

__device__ inline float4 &node_at(const TsView &view, int x, int y)
{
    return *reinterpret_cast<float4 *>(ts_view_at(&view, x, y));
}
