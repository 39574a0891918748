/* The sliding DCT. A thread holds a whole block in registers, a warp 32 neighbouring ones of one
 * channel, and they slide down together. A thread sums the changes to its block's first two
 * columns, in an order that no tile can alter. */
#include "gpu/kernels/blocks.cuh"
#include "gpu/kernels/dct.cuh"
#include "gpu/stages/shrink/shrink.h"

static_assert(TS_SHRINK_STEP == 2, "a thread's columns are a float2");

using Block = float[TS_BLOCK][TS_BLOCK];

__device__ __forceinline__ void load_spectrum(Block &block, const TsPlanes &planes, int x, int y)
{
    const float *pixels = &element<float>(planes, threadIdx.y, x, y);
#pragma unroll
    for (int row = 0; row < TS_BLOCK; row++, pixels += planes.pitch) {
#pragma unroll
        for (int column = 0; column < TS_BLOCK; column += 2) {
            const float2 pair = __ldg(reinterpret_cast<const float2 *>(pixels + column));
            block[row][column] = pair.x, block[row][column + 1] = pair.y;
        }
        dct(block[row]);
    }
#pragma unroll
    for (int u = 0; u < TS_BLOCK; u++)
        dct<TS_BLOCK>(&block[0][u]);
}

__device__ __forceinline__ float spread_energy(const Block &guide, int u, int v)
{
    auto energy = [&](int right, int down) {
        return guide[v + down][u + right] * guide[v + down][u + right];
    };
    const float beside =
        energy(ts_frequency_beside(u, v, -1), 0) + energy(ts_frequency_beside(u, v, 1), 0) +
        energy(0, ts_frequency_beside(v, u, -1)) + energy(0, ts_frequency_beside(v, u, 1));
    return (1 - TS_WIENER_SPREAD) * energy(0, 0) + TS_WIENER_SPREAD / 4 * beside;
}

/* Turns a spectrum into its change, and returns the variance that it keeps, before the gain. */
template <bool Guided>
__device__ __forceinline__ float shrink(Block &block, const Block &guide, const float *variances,
                                        float gain)
{
    float kept = block[0][0] = 0;
#pragma unroll
    for (int frequency = 1; frequency < TS_FREQUENCIES; frequency++) {
        const int u = frequency % TS_BLOCK, v = frequency / TS_BLOCK;
        const float variance = gain * variances[frequency];
        float &value = block[v][u];
        if constexpr (Guided) {
            const float lost = variance * quick_reciprocal(spread_energy(guide, u, v) + variance);
            kept += (1 - lost) * (1 - lost) * variances[frequency];
            value *= -lost;
        } else {
            const bool stands_out = value * value > variance;
            kept += stands_out ? variances[frequency] : 0;
            value = stands_out ? 0 : -value;
        }
    }
    return kept;
}

/* The sums for a thread's two columns, in the rows of its block. */
struct Sums {
    float2 changes[TS_BLOCK] = {}, weights[TS_BLOCK] = {};

    /* Over the blocks that hold those columns, where value(column) is of a thread's own block. */
    template <typename Value> static __device__ __forceinline__ float2 across(Value value)
    {
        float2 sum = {};
#pragma unroll
        for (int back = 0; back < TS_BLOCKS_OVER_A_PIXEL; back++) {
            auto part = [&](int column) {
                return ts_block_window(column) *
                       (back ? __shfl_up_sync(whole_warp, value(column), back) : value(column));
            };
            sum.x += part(2 * back);
            sum.y += part(2 * back + 1);
        }
        return sum;
    }

    __device__ __forceinline__ void add(Block &change, float weight)
    {
#pragma unroll
        for (int u = 0; u < TS_BLOCK; u++)
            inverse_dct<TS_BLOCK>(&change[0][u]);
        const float2 row_weight = across([=](int) { return weight; });
#pragma unroll
        for (int row = 0; row < TS_BLOCK; row++) {
            inverse_dct(change[row]);
            const float2 sum = across([&](int column) { return weight * change[row][column]; });
            const float window = ts_block_window(row);
            changes[row].x += window * sum.x, changes[row].y += window * sum.y;
            weights[row].x += window * row_weight.x, weights[row].y += window * row_weight.y;
        }
    }

    __device__ __forceinline__ float2 mean(int row) const
    {
        return make_float2(changes[row].x * quick_reciprocal(weights[row].x),
                           changes[row].y * quick_reciprocal(weights[row].y));
    }

    __device__ __forceinline__ void slide()
    {
#pragma unroll
        for (int row = 0, below = TS_SHRINK_STEP; row < TS_BLOCK; row++, below++) {
            changes[row] = below < TS_BLOCK ? changes[below] : float2{};
            weights[row] = below < TS_BLOCK ? weights[below] : float2{};
        }
    }
};

template <bool Guided> __device__ __forceinline__ void slide_down(const TsBlockArguments &arguments)
{
    __shared__ float variances[3][TS_FREQUENCIES], brightness[2][32];
    const int lane = threadIdx.x, channel = threadIdx.y;
    const Variances own(noise_of(arguments), arguments.stage.shrink.noise, channel);
    variances[channel][lane] = own.of[0], variances[channel][lane + 32] = own.of[1];

    const TsRect cells = ts_shrink_cells(arguments.tile.output.rect);
    const int x =
        cells.x + blockIdx.x * TS_SHRINK_COLUMNS + (lane - TS_EARLIER_BLOCKS) * TS_SHRINK_STEP;
    const int top = cells.y + blockIdx.y * arguments.rows;
    const int bottom = min(top + arguments.rows, cells.y + cells.height);
    const int read_x = min(x, cells.x + cells.width - TS_SHRINK_STEP);

    Sums sums;
#pragma unroll 1
    for (int y = top - TS_EARLIER_BLOCKS * TS_SHRINK_STEP; y < bottom; y += TS_SHRINK_STEP) {
        Block block, guide;
        load_spectrum(block, arguments.input, read_x, y);
        /* Two places take turns, so that one barrier will do. */
        float &mean = brightness[y / TS_SHRINK_STEP & 1][lane];
        if (channel == 0)
            mean = block[0][0] / TS_BLOCK;
        if (Guided)
            load_spectrum(guide, arguments.guide, read_x, y);
        __syncthreads();

        const float gain = ts_noise_gain(noise_of(arguments), channel, mean);
        const float kept = shrink<Guided>(block, guide, variances[channel], gain);
        sums.add(block, quick_reciprocal(TS_SHRINK_BASE + kept * quick_reciprocal(own.mean)));
        if (y >= top && lane >= TS_EARLIER_BLOCKS && x == read_x) {
#pragma unroll
            for (int row = 0; row < TS_SHRINK_STEP; row++)
                reinterpret_cast<float2 &>(element<float>(arguments.changes, channel, x, y + row)) =
                    own.is_negligible() ? float2{} : sums.mean(row);
        }
        sums.slide();
    }
}

TS_KERNEL(shrink_threshold, TsBlockArguments, 96, 5)
{
    slide_down<false>(arguments);
}

TS_KERNEL(shrink_wiener, TsBlockArguments, 96, 4)
{
    slide_down<true>(arguments);
}

TS_KERNEL(store_shrunk, TsBlockArguments, 256)
{
    const int2 at = place_in(arguments.tile.output.rect, 4);
    if (quad_touches(arguments.tile.output, at.x, at.y))
        store_changed(arguments, at, {1, 1, 1, 1});
}
