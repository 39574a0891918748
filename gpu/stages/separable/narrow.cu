/* A narrow separable filter from one channel, or luma, to a float plane, all in registers: the
 * smoothing before edge finding. A lane walks down a column of quads and sums them as they pass;
 * the row pass then takes its neighbours' sums by shuffles. */
#include "gpu/kernels/pixels.cuh"
#include "gpu/stages/separable/narrow.h"

/* sums[k] is the output that still lacks k rows. Each moves down one place as it takes a row. */
template <int Taps> __device__ float add_row(float (&sums)[Taps], const float *weights, float value)
{
#pragma unroll
    for (int lacking = 0; lacking < Taps - 1; lacking++)
        sums[lacking] = sums[lacking + 1] + weights[Taps - 1 - lacking] * value;
    sums[Taps - 1] = weights[0] * value;
    return sums[0];
}

template <int Radius> __device__ float4 filter_row(const float (&quad)[4], const float *weights)
{
    float sums[4] = {};
#pragma unroll
    for (int column = -Radius; column < 4 + Radius; column++) {
        const float own = quad[column & 3];
        const float value = column < 0    ? __shfl_up_sync(whole_warp, own, -(column >> 2))
                            : column >= 4 ? __shfl_down_sync(whole_warp, own, column >> 2)
                                          : own;
#pragma unroll
        for (int index = 0; index < 4; index++)
            if (const int tap = column - index + Radius; tap >= 0 && tap <= 2 * Radius)
                sums[index] += weights[tap] * value;
    }
    return make_float4(sums[0], sums[1], sums[2], sums[3]);
}

template <int Radius, typename Load>
__device__ __forceinline__ void filter_strip(const TsNarrowArguments &arguments, Load load)
{
    const TsSeparable &taps = arguments.stage.separable;
    const TsView &input = arguments.tile.input, &output = arguments.tile.output;
    const int offset = 4 * int(threadIdx.x) - TS_NARROW_RADIUS;
    const int x = ts_first_column(output.rect) + blockIdx.x * TS_NARROW_COLUMNS + offset;
    const int top = output.rect.y + (blockIdx.y * blockDim.y + threadIdx.y) * arguments.rows;
    const int end = min(top + arguments.rows, output.rect.y + output.rect.height);
    if (top >= end)
        return;
    const bool writes = offset >= 0 && offset < TS_NARROW_COLUMNS && quad_touches(output, x, top);
    const int from = quad_touches(input, x, top) ? x : input.rect.x & -4; /* or any that exists */

    constexpr int rows_ahead = 6;
    const uint8_t *column = ts_view_at(&input, from, Radius);
    float sums[4][2 * Radius + 1] = {};
    auto next = load(from, top - Radius);
    for (int y = top - 2 * Radius; y < end; y++) {
        const auto pixels = next;
        next = load(from, min(y + 1, end - 1) + Radius);
        prefetch(column + min(y + rows_ahead, end - 1) * input.stride);
        float quad[4];
#pragma unroll
        for (int index = 0; index < 4; index++)
            quad[index] = add_row(sums[index], taps.y.weights, pixels[index]);
        if (y < top)
            continue;
        const float4 result = filter_row<Radius>(quad, taps.x.weights);
        if (writes)
            *reinterpret_cast<float4 *>(pixel_address<float, 1>(output, x, y)) = result;
    }
}

/* Grey bytes are unpacked only when they are used, so the next row's load is not waited for. */
struct Bytes {
    Packed<uint8_t, 4> codes;

    __device__ float operator[](int index) const
    {
        return codes[index] * (1 / full_scale<uint8_t>);
    }
};

struct Values {
    Quad quad;

    __device__ float operator[](int index) const
    {
        return quad.pixel[index].x;
    }
};

template <int Radius> __device__ __forceinline__ void filter(const TsNarrowArguments &arguments)
{
    const TsView &input = arguments.tile.input;
    const TsLoad load = arguments.stage.load;
    if (ts_pixel_bytes(input.format) == 1 && load.transfer == TS_TRANSFER_NONE)
        filter_strip<Radius>(arguments, [&](int x, int y) {
            return Bytes{Packed<uint8_t, 4>::load(pixel_address<uint8_t, 1>(input, x, y))};
        });
    else
        filter_strip<Radius>(arguments,
                             [&](int x, int y) { return Values{load_quad(input, load, x, y)}; });
}

#define NARROW_KERNEL(radius)                                                                      \
    TS_KERNEL(narrow_##radius, TsNarrowArguments, 32 * TS_NARROW_WARPS)                            \
    {                                                                                              \
        filter<radius>(arguments);                                                                 \
    }

NARROW_KERNEL(0)
NARROW_KERNEL(1)
NARROW_KERNEL(2)
NARROW_KERNEL(3)
NARROW_KERNEL(4)
NARROW_KERNEL(5)
NARROW_KERNEL(6)
NARROW_KERNEL(7)
NARROW_KERNEL(8)
