/* Small stencils, in registers alone. A thread owns 16 bytes of a row and slides down the image.
 * Its neighbours to the left and right come from the cache lines that the warp fetches anyway. */
#pragma once

#include "gpu/kernels/pixels.cuh"
#include "gpu/kernels/stencil.h"

/* A thread's samples in one row, with `Reach` pixels on either side. */
template <typename Sample, int Channels, int Reach, int Bytes = TS_STENCIL_BYTES> struct Span {
    static constexpr int bytes = Bytes, count = Bytes / sizeof(Sample);
    static constexpr int halo_bytes = Reach * Channels * sizeof(Sample);
    static constexpr int piece_bytes = halo_bytes <= 4 || Bytes == 4 ? 4 : halo_bytes <= 8 ? 8 : 16;
    static constexpr int pieces = (halo_bytes + piece_bytes - 1) / piece_bytes;
    static constexpr int per_piece = piece_bytes / sizeof(Sample);
    using Vector = Packed<Sample, count>;
    using Piece = Packed<Sample, per_piece>;

    Vector centre;
    Piece left[pieces], right[pieces];

    static __device__ Span load(const uint8_t *address)
    {
        Span span = {Vector::load(address)};
#pragma unroll
        for (int piece = 0; piece < pieces; piece++) {
            span.left[piece] = Piece::load(address + (piece - pieces) * piece_bytes);
            span.right[piece] = Piece::load(address + Bytes + piece * piece_bytes);
        }
        return span;
    }

    __device__ auto operator[](int index) const
    {
        if (index >= 0 && index < count)
            return centre[index];
        const int place = index < 0 ? index + pieces * per_piece : index - count;
        return index < 0 ? left[place / per_piece][place % per_piece]
                         : right[place / per_piece][place % per_piece];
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

    /* In the samples' own scale, but for colours that are `Decoded` to linear light. */
    template <typename Value, bool Decoded = false> __device__ Value premultiplied(int index) const
    {
        Value value = (*this)[index];
        if (Decoded && !is_alpha(index))
            value = srgb_to_linear(value * (1 / full_scale<Sample>));
        if (Channels % 2 || is_alpha(index))
            return value;

        const Value alpha = (*this)[alpha_of(index)];
        return is_float<Sample> && alpha == 0 ? 0 : value * alpha;
    }
};

/* One separable filter. Each row adds its share to the outputs that are still open. */
template <typename Row, int Channels, int Reach> struct Separable {
    float open[2 * Reach][Row::count] = {}, sums[Row::count];

    __device__ void take(const Row &row, const float *across, const float *down)
    {
#pragma unroll
        for (int index = 0; index < Row::count; index++) {
            float sum = 0;
#pragma unroll
            for (int tap = 0; tap <= 2 * Reach; tap++)
                sum += across[tap] *
                       row.template premultiplied<float>(index + (tap - Reach) * Channels);
            sums[index] = open[0][index] + down[2 * Reach] * sum;
#pragma unroll
            for (int later = 1; later < 2 * Reach; later++)
                open[later - 1][index] = open[later][index] + down[2 * Reach - later] * sum;
            open[2 * Reach - 1][index] = down[0] * sum;
        }
    }
};

/* A Stencil has a Row (its Span), a `reach`, `take(row)` for each input row in turn, and
 * `result(row)` for the output that the last row completed, given where that row's input is. */
template <typename Stencil>
__device__ __forceinline__ void slide(const TsStencilArguments &arguments, Stencil stencil)
{
    /* Rows are fetched a few at a time, to have several loads in flight. */
    constexpr int batch = Stencil::reach == 1 ? 3 : 2, lag = 2 * Stencil::reach;
    const TsView &input = arguments.tile.input, &output = arguments.tile.output;
    const int thread = blockIdx.x * TS_STENCIL_THREADS + threadIdx.x;
    const int first_row = thread / arguments.vectors_across * arguments.rows;
    const int rows = min(arguments.rows, output.rect.height - first_row);
    if (rows <= 0)
        return;

    const int x = ts_first_column(output.rect), y = output.rect.y + first_row;
    const int vector = thread % arguments.vectors_across;
    const uint8_t *from = ts_view_at(&input, x, y - Stencil::reach) + vector * Stencil::Row::bytes;
    uint8_t *to = ts_view_at(&output, x, y - lag) + vector * sizeof stencil.result(from);

#pragma unroll 1
    for (int row = -lag; row < rows; row += batch) {
        typename Stencil::Row fetched[batch];
#pragma unroll
        for (int index = 0; index < batch; index++)
            fetched[index] = Stencil::Row::load(from + min(index, rows - 1 - row) * input.stride);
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
