/* One launch for each level. Neighbouring strokes follow each other, so nearly all that a block
 * reads is in the first cache, whose bandwidth is the limit. */
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"
#include "gpu/kernels/taps.cuh"
#include "gpu/stages/spread/spread.h"

constexpr int rows = TS_SPREAD_ROWS, threads = 32 * TS_SPREAD_WARPS;

__device__ inline float4 pixel_of_lane(float value, int lane)
{
    const float grey = __shfl_sync(whole_warp, value, lane);
    return make_float4(grey, grey, grey, 1);
}

__device__ inline float4 pixel_of_lane(float4 value, int lane)
{
    return make_float4(
        __shfl_sync(whole_warp, value.x, lane), __shfl_sync(whole_warp, value.y, lane),
        __shfl_sync(whole_warp, value.z, lane), __shfl_sync(whole_warp, value.w, lane));
}

__device__ inline void keep(const TsSpreadArguments &arguments, int plane, int x, int y,
                            float4 pixel)
{
    if (!has_column(arguments.values.rect, x))
        return;
    if (arguments.stage.channels == 1)
        element<float>(arguments.values, plane, x, y) = pixel.x;
    else
        element<float4>(arguments.values, plane, x, y) = pixel;
}

__device__ inline float4 halfway(float4 one, float4 other)
{
    return add_product(add_product(float4{}, 0.5f, one), 0.5f, other);
}

TS_KERNEL(spread_load, TsSpreadArguments, 256)
{
    const int2 at = place_in(arguments.values.rect, 4);
    if (!quad_touches(arguments.tile.input, at.x, at.y))
        return;
    const Quad quad = load_quad(arguments.tile.input, arguments.stage.load, at.x, at.y);
#pragma unroll
    for (int index = 0; index < 4; index++)
        keep(arguments, 0, at.x + index, at.y, quad.pixel[index]);
}

/* A thread takes two nodes, which is a quad in each of two rows. */
TS_KERNEL(spread_deal, TsSpreadArguments, 256)
{
    const int2 at = place_in(arguments.values.rect, 2);
    if (!has_row(arguments.values.rect, at.y) ||
        !quad_touches(arguments.tile.input, 2 * at.x, 2 * at.y))
        return;
    float4 means[2] = {};
#pragma unroll
    for (int row = 0; row < 2; row++) {
        const Quad quad =
            load_quad(arguments.tile.input, arguments.stage.load, 2 * at.x, 2 * at.y + row);
#pragma unroll
        for (int index = 0; index < 4; index++)
            keep(arguments, ts_dealt_plane(false, index, row), at.x + index / 2, at.y,
                 quad.pixel[index]);
#pragma unroll
        for (int node = 0; node < 2; node++)
            means[node] = add_product(means[node], 0.5f,
                                      halfway(quad.pixel[2 * node], quad.pixel[2 * node + 1]));
    }
    keep(arguments, TS_BINNED_PLANE, at.x, at.y, means[0]);
    keep(arguments, TS_BINNED_PLANE, at.x + 1, at.y, means[1]);
}

TS_KERNEL(spread_interpolate, TsSpreadArguments, 256)
{
    const int2 at = place_in(arguments.tile.output.rect, 4);
    if (!quad_touches(arguments.tile.output, at.x, at.y))
        return;
    const TsPlanes &nodes = arguments.before;
    auto node = [&](int x, int y) {
        x = min(max(x, nodes.rect.x), nodes.rect.x + nodes.rect.width - 1);
        if (arguments.stage.channels > 1)
            return element<float4>(nodes, 0, x, y);
        const float grey = element<float>(nodes, 0, x, y);
        return make_float4(grey, grey, grey, 1);
    };
    float4 columns[3];
#pragma unroll
    for (int index = 0; index < 3; index++)
        columns[index] = add_product(
            float4{}, arguments.stage.spread.scale,
            halfway(node(at.x / 2 + index, at.y >> 1), node(at.x / 2 + index, (at.y + 1) >> 1)));
    store_quad(arguments.stage, arguments.tile, at.x, at.y,
               {{columns[0], halfway(columns[0], columns[1]), columns[1],
                 halfway(columns[1], columns[2])}});
}

template <int Length, typename Value>
__device__ __forceinline__ void add_stroke(Value (&sums)[rows], const Value *from, int pitch,
                                           float3 weights)
{
#pragma unroll
    for (int read = 0; read < rows + Length - 1; read++) {
        const Value value = __ldg(from + read * pitch);
#pragma unroll
        for (int tap = 0; tap < Length; tap++)
            if (const int row = read - tap; row >= 0 && row < rows)
                sums[row] = add_product(sums[row],
                                        tap == 0   ? weights.x
                                        : tap == 1 ? weights.y
                                                   : weights.z,
                                        value);
    }
}

/* Threads beside `rect` repeat its edge, and the plane has rows to spare below it. locate(x, y)
 * gives a stroke's offset in the plane. */
template <typename Value, typename Locate>
__device__ __forceinline__ void add_strokes(Value (&sums)[rows], const TsPlanes &plane,
                                            const TsStroke *strokes, int count, TsRect rect,
                                            int2 at, Locate locate)
{
    static_assert(sizeof(TsStroke) == sizeof(float4));
    const Value *centre =
        &element<Value>(plane, 0, min(max(at.x, rect.x), rect.x + rect.width - 1), at.y);
#pragma unroll 1
    for (int index = 0; index < count; index++) {
        const float4 stroke = __ldg(reinterpret_cast<const float4 *>(strokes + index));
        const int place = __float_as_int(stroke.x), pitch = int(plane.pitch);
        const Value *from = centre + locate(int16_t(place), place >> 16);
        const float3 weights = make_float3(stroke.y, stroke.z, stroke.w);
        if (weights.z > 0)
            add_stroke<3>(sums, from, pitch, weights);
        else if (weights.y > 0)
            add_stroke<2>(sums, from, pitch, weights);
        else
            add_stroke<1>(sums, from, pitch, weights);
    }
}

/* Four lanes trade their columns for a row each, which is a quad. */
template <typename Value>
__device__ __forceinline__ void store_columns(const TsSpreadArguments &arguments, const Value *sums,
                                              int2 at)
{
    const int own = threadIdx.x % 4;
    Quad quad = {};
#pragma unroll
    for (int row = 0; row < 4; row++) {
        const Value scaled = add_product(Value{}, arguments.stage.spread.scale, sums[row]);
#pragma unroll
        for (int index = 0; index < 4; index++) {
            const float4 pixel = pixel_of_lane(scaled, threadIdx.x - own + index);
            quad.pixel[index] = row == own ? pixel : quad.pixel[index];
        }
    }
    if (quad_touches(arguments.tile.output, at.x - own, at.y + own))
        store_quad(arguments.stage, arguments.tile, at.x - own, at.y + own, quad);
}

template <typename Value, bool IsLast>
__device__ __forceinline__ void sum_level(const TsSpreadArguments &arguments)
{
    const TsSpread &spread = arguments.stage.spread;
    const TsSpreadLevel &level = spread.levels[arguments.level];
    const TsStroke *strokes = spread.strokes + level.first;
    const TsRect rect = ts_spread_rect(&spread, arguments.level, arguments.tile.output.rect);
    const int2 at = make_int2(ts_first_column(rect) + blockIdx.x * 32 + threadIdx.x,
                              rect.y + (blockIdx.y * TS_SPREAD_WARPS + threadIdx.y) * rows);
    if (!has_row(rect, at.y))
        return;
    Value sums[rows] = {};
    const TsPlanes &values = arguments.values, &before = arguments.before;
    const int half = !IsLast && spread.halved, spacing = half * int(values.spacing);
    add_strokes(sums, values, strokes, level.fresh_count, rect, at, [&](int x, int y) {
        return (y >> half) * int(values.pitch) + (x >> half) +
               ts_dealt_plane(level.binned, x, y) * spacing;
    });
    if (level.carried_count)
        add_strokes(sums, before, strokes + level.fresh_count, level.carried_count, rect, at,
                    [&](int x, int y) { return y * int(before.pitch) + x; });
    if constexpr (IsLast) {
#pragma unroll
        for (int row = 0; row < rows; row += 4)
            store_columns(arguments, sums + row, make_int2(at.x, at.y + row));
    } else {
#pragma unroll
        for (int row = 0; row < rows; row++)
            if (is_inside(rect, make_int2(at.x, at.y + row)))
                element<Value>(arguments.sums, 0, at.x, at.y + row) = sums[row];
    }
}

TS_KERNEL(spread_grey, TsSpreadArguments, threads)
{
    sum_level<float, false>(arguments);
}

TS_KERNEL(spread_grey_last, TsSpreadArguments, threads)
{
    sum_level<float, true>(arguments);
}

TS_KERNEL(spread_colour, TsSpreadArguments, threads, 5)
{
    sum_level<float4, false>(arguments);
}

TS_KERNEL(spread_colour_last, TsSpreadArguments, threads, 5)
{
    sum_level<float4, true>(arguments);
}
