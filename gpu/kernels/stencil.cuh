/* Small stencils, in registers alone. A thread owns 16 bytes of a row and slides down the image.
 * Its neighbours to the left and right come from the cache lines that the warp fetches anyway. */
#pragma once

#include "gpu/kernels/pixels.cuh"
#include "gpu/kernels/stencil.h"

/* A Light turns a colour's stored number into its working value. This one keeps the scale. */
struct Stored {
    static constexpr bool is_linear = false;

    template <typename Number> __device__ Number operator()(Number number) const
    {
        return number;
    }
};

template <typename Sample> struct Linear {
    static constexpr bool is_linear = true;

    __device__ float operator()(uint32_t code) const
    {
        return srgb_to_linear(code * (1 / full_scale<Sample>));
    }
};

/* The unit that computes powers is slow, and encoding the results needs all of it. So bytes are
 * looked up, in a table that the whole block must make together. */
template <> struct Linear<uint8_t> {
    static constexpr bool is_linear = true;
    const float *table;

    __device__ Linear()
    {
        __shared__ float decoded[256];
        for (int code = threadIdx.x; code < 256; code += TS_STENCIL_THREADS)
            decoded[code] = srgb_to_linear(code * (1 / full_scale<uint8_t>));
        __syncthreads();
        table = decoded;
    }

    __device__ float operator()(uint32_t code) const
    {
        return table[code];
    }
};

/* For Packed::set: a value from 0 to 1, encoded, with the scale folded into the curve. */
template <typename Sample> __device__ uint32_t srgb_code(float value)
{
    constexpr float top = full_scale<Sample>;
    const float curved = top * 1.055f * quick_power(value, 1 / 2.4f) + (0.5f - top * 0.055f);
    return whole_part(value <= 0.0031308f ? value * (top * 12.92f) + 0.5f : curved);
}

/* A thread's samples in one row, with `Reach` pixels on either side. */
template <typename Sample, int Channels, int Reach> struct Span {
    static constexpr int count = TS_STENCIL_BYTES / sizeof(Sample), halo = Reach * Channels;
    static constexpr int halo_bytes = halo * sizeof(Sample);
    static constexpr int side_bytes = halo_bytes <= 4   ? 4
                                      : halo_bytes <= 8 ? 8
                                                        : (halo_bytes + 15) / 16 * 16;
    static constexpr int side = side_bytes / sizeof(Sample);
    using Vector = Packed<Sample, count>;
    using Side = Packed<Sample, side>;

    Side left;
    Vector centre;
    Side right;

    static __device__ Span load(const uint8_t *address)
    {
        return {Side::load(address - side_bytes), Vector::load(address),
                Side::load(address + TS_STENCIL_BYTES)};
    }

    __device__ auto operator[](int index) const
    {
        return index < 0       ? left[side + index]
               : index < count ? centre[index]
                               : right[index - count];
    }

    /* Where the alpha of a sample's pixel is. */
    static __device__ constexpr int alpha_of(int index)
    {
        return index | (Channels - 1);
    }

    static __device__ constexpr bool is_alpha(int index)
    {
        return Channels % 2 == 0 && alpha_of(index) == index;
    }

    /* Alpha stays in the samples' own scale. */
    template <typename Value, typename Light>
    __device__ Value premultiplied(int index, const Light &light) const
    {
        const Value value = is_alpha(index) ? Value((*this)[index]) : Value(light((*this)[index]));
        if (Channels % 2 || is_alpha(index))
            return value;

        const Value alpha = (*this)[alpha_of(index)];
        return is_float<Sample> && alpha == 0 ? 0 : value * alpha;
    }
};

/* A Stencil has a Row (its Span), a `reach`, `take(row)` for each input row in turn, and
 * `result(row)` for the output that the last row completed, given where that row's input is. */
template <typename Stencil>
__device__ __forceinline__ void slide(const TsStencilArguments &arguments, Stencil stencil)
{
    /* Rows are fetched a few at a time, to have several loads in flight. */
    constexpr int batch = Stencil::reach == 1 ? 3 : 2, lag = 2 * Stencil::reach;
    /* Floats take so little arithmetic that there is no time to fetch the next few meanwhile. */
    constexpr bool is_brief = Stencil::Row::count == 4;
    const TsView &input = arguments.tile.input, &output = arguments.tile.output;
    const int thread = blockIdx.x * TS_STENCIL_THREADS + threadIdx.x;
    const int first_row = thread / arguments.vectors_across * arguments.rows;
    const int rows = min(arguments.rows, output.rect.height - first_row);
    if (rows <= 0)
        return;

    const int x = ts_first_column(output.rect), y = output.rect.y + first_row;
    const int offset = thread % arguments.vectors_across * TS_STENCIL_BYTES;
    const uint8_t *from = ts_view_at(&input, x, y - Stencil::reach) + offset;
    uint8_t *to = ts_view_at(&output, x, y - lag) + offset;

#pragma unroll 1
    for (int row = -lag; row < rows; row += batch) {
        typename Stencil::Row fetched[batch];
#pragma unroll
        for (int index = 0; index < batch; index++)
            fetched[index] = Stencil::Row::load(from + min(index, rows - 1 - row) * input.stride);
#pragma unroll
        for (int index = batch; !is_brief && index < 2 * batch; index++)
            prefetch(from + min(index, rows - 1 - row) * input.stride);
#pragma unroll
        for (int index = 0; index < batch; index++) {
            stencil.take(fetched[index]);
            if (row + index >= 0 && row + index < rows)
                stencil.result(from - Stencil::reach * input.stride).store(to);
            from += input.stride;
            to += output.stride;
        }
    }
}
