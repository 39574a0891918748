/* Separable smoothing on the tensor cores: each pass is a product with a banded matrix of weights.
 *
 * A lane's share of the row pass's result is just what the column pass wants from that lane, so
 * nothing but registers lies between the two. Tensor cores read only 11 bits of a float, so each
 * factor goes in as a high and a low part.
 */
#include "gpu/kernels/patch.cuh"
#include "gpu/stages/separable/banded.h"

template <typename Floats> struct alignas(16) Split {
    Floats high, low;
};

template <typename Floats, typename Function> __device__ Floats map(Floats floats, Function change)
{
    if constexpr (sizeof floats == sizeof(float2))
        return make_float2(change(floats.x), change(floats.y));
    else
        return make_float4(change(floats.x), change(floats.y), change(floats.z), change(floats.w));
}

/* Rounding gives the low parts either sign, so that the product of two can be left out. */
template <bool Rounded = false, typename Floats> __device__ Split<Floats> split(Floats floats)
{
    auto high = [](float value) {
        return __uint_as_float((__float_as_uint(value) + (Rounded ? 0x1000 : 0)) & 0xffffe000);
    };
    return {map(floats, high), map(floats, [&](float value) { return value - high(value); })};
}

/* In every fragment, a lane has a line and a pair of places along it: see multiply_add. */
__device__ inline int2 place_of(int lane)
{
    return make_int2(lane % 4 * 2, lane / 4);
}

template <int Reach> struct Weights {
    static constexpr int steps_down = 2 * Reach / TS_BANDED_STEP + 1, steps_across = steps_down + 1;

    float4 across_high[steps_across][32], across_low[steps_across][32];
    Split<float2> down[steps_down][32];

    __device__ void fill(const TsSeparable &taps)
    {
        auto weight = [](const TsTaps &taps, int offset) {
            return abs(offset) <= taps.radius ? taps.weights[taps.radius + offset] : 0;
        };
        const int lane = threadIdx.x % 32;
        for (int step = threadIdx.x / 32; step < steps_across; step += TS_BANDED_THREADS / 32) {
            const int offset = step * TS_BANDED_STEP + place_of(lane).x - place_of(lane).y - Reach;
            const auto across =
                split<true>(make_float4(weight(taps.x, offset), weight(taps.x, offset - 8),
                                        weight(taps.x, offset + 1), weight(taps.x, offset - 7)));
            across_high[step][lane] = across.high;
            across_low[step][lane] = across.low;
            if (step < steps_down)
                down[step][lane] =
                    split<true>(make_float2(weight(taps.y, offset), weight(taps.y, offset + 1)));
        }
    }
};

__device__ inline float channel_of(float4 values, int index)
{
    return index == 0 ? values.x : index == 1 ? values.y : index == 2 ? values.z : values.w;
}

/* A product wants one channel of two neighbours in adjacent registers, so they are stored so. */
__device__ inline void interleave(float4 &left, float4 &right)
{
    const float4 first = make_float4(left.x, right.x, left.y, right.y);
    right = make_float4(left.z, right.z, left.w, right.w);
    left = first;
}

__device__ inline float2 channel_of_pair(float4 first, float4 second, int index)
{
    const float4 half = index < 2 ? first : second;
    return index % 2 ? make_float2(half.z, half.w) : make_float2(half.x, half.y);
}

/* A warp's way down its 16 columns, eight rows at a time. A float4 is a lane's fragment of one
 * channel. Tensor cores round their sums down, so no long sum is left to them. */
template <int Reach, int Channels> struct Walk {
    static constexpr int open_steps = Weights<Reach>::steps_down - 1;

    const Weights<Reach> &weights;
    float4 sums[4] = {};
    float4 open[open_steps][Channels] = {}; /* open[k] still lacks k + 1 steps */

    __device__ __forceinline__ void filter_rows(const float4 *pair)
    {
        float4 large[Channels] = {}, small[Channels] = {};
#pragma unroll
        for (int step = 0; step < Weights<Reach>::steps_across; step++, pair += TS_BANDED_STEP) {
            const float4 high = weights.across_high[step][threadIdx.x % 32];
            const float4 low = weights.across_low[step][threadIdx.x % 32];
            const float4 first = pair[0], second = pair[1];
#pragma unroll
            for (int c = 0; c < Channels; c++) {
                const auto values = split(channel_of_pair(first, second, c));
                small[c] = multiply_add(low, values.high, multiply_add(high, values.low, small[c]));
                large[c] = multiply_add(high, values.high, large[c]);
            }
        }
#pragma unroll
        for (int c = 0; c < Channels; c++)
            sums[c] = large[c] + small[c];
    }

    __device__ __forceinline__ void filter_columns()
    {
#pragma unroll
        for (int c = 0; c < Channels; c++) {
            const auto values = split(make_float4(sums[c].x, sums[c].z, sums[c].y, sums[c].w));
            auto share = [&](int step) {
                const auto down = weights.down[step][threadIdx.x % 32];
                const float4 small = multiply_add(values.high, down.low,
                                                  multiply_add(values.low, down.high, float4()));
                return multiply_add(values.high, down.high, small);
            };
            sums[c] = open[0][c] + share(open_steps);
#pragma unroll
            for (int later = 1; later < open_steps; later++)
                open[later - 1][c] = open[later][c] + share(open_steps - later);
            open[open_steps - 1][c] = share(0);
        }
    }

    __device__ __forceinline__ void write(const Patch<float4> &result, int column, int row) const
    {
#pragma unroll
        for (int index = 0; index < 4; index++)
            *result.at(column + index / 2 * 8, row + index % 2) = make_float4(
                channel_of(sums[0], index), channel_of(sums[1], index), channel_of(sums[2], index),
                Channels == 4 ? channel_of(sums[3], index) : 1);
    }
};

/* A matrix's zeros would carry a NaN or an overflow beyond the filter's reach. Such pixels are left
 * out of the products, and added afterwards to the results that they do reach. */
__device__ inline bool is_wild(float4 pixel)
{
    return !(fabsf(pixel.x) + fabsf(pixel.y) + fabsf(pixel.z) + fabsf(pixel.w) < 1e37f);
}

/* Whether there was a wild pixel, other than in the padding. */
__device__ inline bool tame(Quad &quad, int x, TsRect input)
{
    bool found = false;
#pragma unroll
    for (int index = 0; index < 4; index++)
        if (is_wild(quad.pixel[index])) {
            quad.pixel[index] = float4();
            found |= x + index >= input.x && x + index < input.x + input.width;
        }
    return found;
}

__device__ inline void add_wild_pixels(const TsPatchArguments &arguments, int x, int y,
                                       float4 *sums)
{
    const TsTaps &across = arguments.stage.separable.x, &down = arguments.stage.separable.y;
    const TsView &input = arguments.tile.input;
#pragma unroll 1
    for (int dy = -down.radius; dy <= down.radius; dy++)
#pragma unroll 1
        for (int from = (x - across.radius) & -4; from < x + 4 + across.radius; from += 4) {
            if (!quad_touches(input, from, y + dy))
                continue;
            const Quad quad = load_quad(input, arguments.stage.load, from, y + dy);
#pragma unroll
            for (int index = 0; index < 4; index++)
#pragma unroll 1
                for (int to = 0; to < 4 && is_wild(quad.pixel[index]); to++)
                    if (const int dx = from + index - x - to; abs(dx) <= across.radius)
                        sums[to] = sums[to] + across.weights[across.radius + dx] *
                                                  down.weights[down.radius + dy] *
                                                  quad.pixel[index];
        }
}

template <int Reach, int Channels, typename Ends>
__device__ __forceinline__ void filter_strip(const TsPatchArguments &arguments)
{
    const Ends ends = {arguments.stage, arguments.tile};
    constexpr int band = TS_BANDED_ROWS, lag = 2 * Reach;
    const TsRect output = ends.tile.output.rect;
    const int x = ts_first_column(output) + blockIdx.x * TS_BANDED_COLUMNS;
    const int top = ts_round_down(output.y, TS_BANDED_STEP) + blockIdx.y * arguments.rows;
    const int end = min(top + arguments.rows, output.y + output.height);
    const int column = threadIdx.x / 32 * 16;
    const int2 place = place_of(threadIdx.x % 32);

    auto &weights = *dynamic_shared<Weights<Reach>>();
    const Patch<float4> loaded = {(float4 *)(&weights + 1), TS_BANDED_COLUMNS + lag, band};
    const Patch<float4> result = {loaded.at(0, band), TS_BANDED_COLUMNS, band};
    weights.fill(arguments.stage.separable);
    for (float4 *value = loaded.values + threadIdx.x; value < result.values; value += blockDim.x)
        *value = float4();
    __syncthreads();

    Walk<Reach, Channels> walk = {weights};
    int tame_from = top;
    for (int y = top - lag; y < end; y += band) {
        bool wild = false;
        loaded.load(ends, x - Reach, y + Reach, y + band < end, [&](Quad &quad, int quad_x) {
            if (ends.input().format.sample == TS_F32)
                wild |= tame(quad, quad_x, ends.input().rect);
            interleave(quad.pixel[0], quad.pixel[1]);
            interleave(quad.pixel[2], quad.pixel[3]);
        });
        if (__syncthreads_or(wild))
            tame_from = y + band + lag;
#pragma unroll 1
        for (int row = 0; row < band; row += TS_BANDED_STEP) {
            walk.filter_rows(loaded.at(column + place.x, row + place.y));
            walk.filter_columns();
            walk.write(result, column + place.y, row + place.x);
        }
        __syncthreads();
        if (y < top)
            continue;
        if (ends.input().format.sample == TS_F32 && y < tame_from)
            for_each_quad(result.columns, band, [&](int column, int row) {
                add_wild_pixels(arguments, x + column, y + row, result.at(column, row));
            });
        result.store(ends, x, y);
        /* The next band's results are written only after the barrier that follows its loading. */
    }
}

#define BANDED_KERNEL(name, reach, channels, ...)                                                  \
    TS_KERNEL(banded_##name##_##reach, TsPatchArguments, TS_BANDED_THREADS, reach == 16 ? 3 : 2)   \
    {                                                                                              \
        filter_strip<reach, channels, __VA_ARGS__>(arguments);                                     \
    }
#define BANDED_KERNELS(reach)                                                                      \
    BANDED_KERNEL(colour, reach, 4, AnyEnds)                                                       \
    BANDED_KERNEL(rgb8, reach, 3, MeanEnds<TS_U8, 3>)                                              \
    BANDED_KERNEL(rgba8, reach, 4, MeanEnds<TS_U8, 4>)                                             \
    BANDED_KERNEL(rgba32, reach, 4, MeanEnds<TS_F32, 4>)

BANDED_KERNELS(16)
BANDED_KERNELS(32)
