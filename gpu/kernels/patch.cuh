/* Patches of working values in shared memory. A Value is a float for one channel, else a float4. */
#pragma once

#include "gpu/kernels/patch.h"
#include "gpu/kernels/store.cuh"

__device__ inline float4 operator+(float4 a, float4 b)
{
    return make_float4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

__device__ inline float4 operator-(float4 a, float4 b)
{
    return make_float4(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
}

__device__ inline float4 operator*(float weight, float4 a)
{
    return make_float4(weight * a.x, weight * a.y, weight * a.z, weight * a.w);
}

__device__ inline void assign(float &value, float4 pixel)
{
    value = pixel.x;
}

__device__ inline void assign(float4 &value, float4 pixel)
{
    value = pixel;
}

__device__ inline float4 as_pixel(float value)
{
    return make_float4(value, value, value, 1);
}

__device__ inline float4 as_pixel(float4 value)
{
    return value;
}

/* Shares out a patch's quads among the block: visit(column, row). Eight lanes take two quads in
 * each of four rows. That is free of bank conflicts for either kind of Value if the pitch is odd,
 * and a warp still covers 32 neighbouring pixels in each row of global memory. */
template <typename Visit>
__device__ __forceinline__ void for_each_quad(int columns, int rows, Visit visit)
{
    const int pairs = columns / 8;
    int pair = threadIdx.x / 8, row = threadIdx.x / 2 % 4;
    for (;; pair += blockDim.x / 8) {
        for (; pair >= pairs; pair -= pairs)
            row += 4;
        if (row >= rows)
            return;
        visit(pair * 8 + int(threadIdx.x % 2) * 4, row);
    }
}

/* A stage's two ends, whatever they are. */
struct AnyEnds {
    const TsStage &stage;
    const TsTile &tile;

    __device__ TsView input() const
    {
        return tile.input;
    }

    __device__ __forceinline__ Quad load(int x, int y) const
    {
        return load_quad(tile.input, stage.load, x, y);
    }

    __device__ __forceinline__ void store(int x, int y, const Quad &quad) const
    {
        store_quad(stage, tile, x, y, quad);
    }
};

/* The same for a kernel that serves one common case: the constants fold every other case away. All
 * its views have one format, and it loads them premultiplied. */
template <TsSample Sample, int Channels, TsStorePattern Pattern> struct FixedEnds {
    const TsStage &stage;
    const TsTile &tile;

    static __device__ TsView fixed(const TsView &view)
    {
        return {view.data, view.stride, view.rect, {Sample, Channels}};
    }

    __device__ TsView input() const
    {
        return fixed(tile.input);
    }

    __device__ __forceinline__ Quad load(int x, int y) const
    {
        return load_quad(input(), TsLoad{stage.load.transfer, true}, x, y);
    }

    __device__ __forceinline__ void store(int x, int y, Quad quad) const
    {
        if (Pattern != TS_STORE_MEAN)
            run_steps(stage.store, quad, [&](int index) {
                return load_quad(fixed(tile.others[index]), stage.other_loads[index], x, y);
            });
        else if (ts_has_alpha(Channels))
            unweight(quad);
        encode_quad(fixed(tile.output), stage.store.transfer, x, y, quad);
    }
};

template <TsSample Sample, int Channels>
using MeanEnds = FixedEnds<Sample, Channels, TS_STORE_MEAN>;

template <typename Value> struct Patch {
    Value *values;
    int columns, rows; /* columns: a multiple of 8 */

    __device__ Value *at(int column, int row) const
    {
        return values + row * ts_patch_pitch(columns) + column;
    }

    /* From (x, y) on, by way of edit(quad, its x). What lies outside the input is left as it was.
     * A kernel that will go on to the rows below has them fetched into the cache meanwhile. */
    template <typename Ends, typename Edit>
    __device__ __forceinline__ void load(const Ends &ends, int x, int y, bool goes_on,
                                         Edit edit) const
    {
        const TsView input = ends.input();
        for_each_quad(columns, rows, [&](int column, int row) {
            if (!quad_touches(input, x + column, y + row))
                return;
            if (goes_on && y + row + rows < input.rect.y + input.rect.height)
                prefetch(ts_view_at(&input, x + column, y + row + rows));
            Quad quad = ends.load(x + column, y + row);
            edit(quad, x + column);
#pragma unroll
            for (int index = 0; index < 4; index++)
                assign(at(column, row)[index], quad.pixel[index]);
        });
    }

    template <typename Ends>
    __device__ __forceinline__ void load(const Ends &ends, int x, int y, bool goes_on = false) const
    {
        load(ends, x, y, goes_on, [](Quad &, int) {});
    }

    /* To (x, y) on, leaving out rows before `first_row` and what lies outside the output. */
    template <typename Ends>
    __device__ __forceinline__ void store(const Ends &ends, int x, int y, int first_row = 0) const
    {
        for_each_quad(columns, rows, [&](int column, int row) {
            if (row < first_row || !quad_touches(ends.tile.output, x + column, y + row))
                return;
            Quad quad;
#pragma unroll
            for (int index = 0; index < 4; index++)
                quad.pixel[index] = as_pixel(at(column, row)[index]);
            ends.store(x + column, y + row, quad);
        });
    }
};

/* A run of neighbouring outputs of one correlation, where next() yields the inputs in order.
 * Each input is read once and then slides through a window of registers, which unrolling turns
 * into mere renaming. */
template <typename Value, typename Next>
__device__ __forceinline__ void correlate_run(Value (&sums)[TS_RUN], const float *weights, int taps,
                                              Next next)
{
    Value window[TS_RUN];
#pragma unroll
    for (int index = 0; index < TS_RUN; index++) {
        window[index] = next();
        sums[index] = weights[0] * window[index];
    }
    /* The count of taps is odd, so the rest come in pairs. */
    for (int tap = 1;;) {
#pragma unroll
        for (int phase = 0; phase < TS_RUN; phase++, tap++) {
            if (phase % 2 == 0 && tap == taps)
                return;
            window[phase] = next();
            const float weight = weights[tap];
#pragma unroll
            for (int index = 0; index < TS_RUN; index++)
                sums[index] = sums[index] + weight * window[(phase + 1 + index) % TS_RUN];
        }
    }
}
