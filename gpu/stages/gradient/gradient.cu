/* Gradients of any format and light, from a patch in shared memory. A thread computes a quad. */
#include "gpu/kernels/patch.cuh"
#include "gpu/stages/gradient/slope.cuh"

__device__ inline float4 show(const TsGradient &gradient, float gx, float gy)
{
    const float scale = gradient.gain / gradient.divisor;
    if (gradient.component != TS_GRADIENT_NORMAL)
        return as_pixel(slope_component(gradient.component, scale, gx, gy));
    const float nx = -scale * gx, ny = gradient.gain_y / gradient.divisor * gy;
    const float half = 0.5f * rnorm3df(nx, ny, 1);
    return make_float4(0.5f + nx * half, 0.5f + ny * half, 0.5f + half, 1);
}

__device__ inline float4 show(const TsGradient &gradient, float4 gx, float4 gy)
{
    const float scale = gradient.gain / gradient.divisor;
    return make_float4(slope_component(gradient.component, scale, gx.x, gy.x),
                       slope_component(gradient.component, scale, gx.y, gy.y),
                       slope_component(gradient.component, scale, gx.z, gy.z), 1);
}

/* Both take the line's centre, and give exactly the same for the same line anywhere. */
template <int Reach, typename Value>
__device__ Value smooth(const TsGradient &gradient, const Value *centre, int step)
{
    Value sum = gradient.smooth[0] * *centre;
#pragma unroll
    for (int distance = 1; distance <= Reach; distance++)
        sum =
            sum + gradient.smooth[distance] * (centre[distance * step] + centre[-distance * step]);
    return sum;
}

template <int Reach, typename Value>
__device__ Value difference(const TsGradient &gradient, const Value *centre, int step)
{
    Value sum = {};
#pragma unroll
    for (int distance = 1; distance <= Reach; distance++)
        sum = sum +
              gradient.difference[distance] * (centre[distance * step] - centre[-distance * step]);
    return sum;
}

template <int Reach, typename Value>
__device__ __forceinline__ Quad gradient_quad(const TsGradient &gradient, const Value *first,
                                              int pitch)
{
    Value smoothed[4 + 2 * Reach], differenced[4 + 2 * Reach];
#pragma unroll
    for (int index = 0; index < 4 + 2 * Reach; index++) {
        smoothed[index] = smooth<Reach>(gradient, first + index - Reach, pitch);
        differenced[index] = difference<Reach>(gradient, first + index - Reach, pitch);
    }
    Quad quad;
#pragma unroll
    for (int index = 0; index < 4; index++)
        quad.pixel[index] = show(gradient, difference<Reach>(gradient, smoothed + Reach + index, 1),
                                 smooth<Reach>(gradient, differenced + Reach + index, 1));
    return quad;
}

template <typename Value>
__device__ __forceinline__ void filter_block(const TsPatchArguments &arguments)
{
    const TsStage &stage = arguments.stage;
    const TsTile &tile = arguments.tile;
    const int rows = ts_patch_band(sizeof(Value)), reach = stage.reach_x,
              margin = ts_patch_margin(1);
    const int x = ts_first_column(tile.output.rect) + blockIdx.x * arguments.columns;
    const int y = tile.output.rect.y + blockIdx.y * rows;

    const Patch<Value> patch = {dynamic_shared<Value>(), arguments.columns + 2 * margin,
                                rows + 2 * reach};
    patch.load(AnyEnds{stage, tile}, x - margin, y - reach);
    __syncthreads();
    for_each_quad(arguments.columns, rows, [&](int column, int row) {
        if (!quad_touches(tile.output, x + column, y + row))
            return;
        const Value *first = patch.at(column + margin, row + reach);
        const int pitch = ts_patch_pitch(patch.columns);
        store_quad(stage, tile, x + column, y + row,
                   reach == 1 ? gradient_quad<1>(stage.gradient, first, pitch)
                              : gradient_quad<2>(stage.gradient, first, pitch));
    });
}

TS_KERNEL(gradient_grey, TsPatchArguments, 256)
{
    filter_block<float>(arguments);
}

TS_KERNEL(gradient_colour, TsPatchArguments, 256)
{
    filter_block<float4>(arguments);
}
