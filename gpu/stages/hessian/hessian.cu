#include "gpu/kernels/patch.cuh"
#include "gpu/kernels/planes.cuh"
#include "gpu/stages/hessian/hessian.h"

/* The pixel holds xx, xy and yy. */
__device__ inline float4 ridge_of(float4 pixel)
{
    const float half = 0.5f * (pixel.x - pixel.z), mean = 0.5f * (pixel.x + pixel.z);
    return as_pixel(fmaxf(sqrtf(half * half + pixel.y * pixel.y) - mean, 0));
}

/* A block's rows after the pass down the columns. With this pitch, eight rows of four runs lie in
 * different banks. */
using Band = float[TS_RUN][TS_HESSIAN_THREADS + 1];

/* Neighbouring blocks and the three calls share their inputs through the caches. Rows past the
 * input's end repeat its last. */
__device__ __forceinline__ void filter_column(const TsView &input, const TsTaps &taps, int x, int y,
                                              Band &band)
{
    const uint8_t *top = pixel_address<float, 1>(input, x, y - taps.radius);
    const int last_row = input.rect.y + input.rect.height - 1 - (y - taps.radius);
    const int stride = int(input.stride), last = min(last_row, 2 * taps.radius + TS_RUN) * stride;
    int offset = 0;
    float sums[TS_RUN];
    correlate_run(sums, taps.weights, 2 * taps.radius + 1, [&] {
        const float value = __ldg(reinterpret_cast<const float *>(top + unsigned(offset)));
        offset = min(offset + stride, last);
        return value;
    });
#pragma unroll
    for (int row = 0; row < TS_RUN; row++)
        band[row][threadIdx.x] = sums[row];
}

__device__ __forceinline__ void filter_run(const float *first, const TsTaps &taps,
                                           float (&sums)[TS_RUN])
{
    correlate_run(sums, taps.weights, 2 * taps.radius + 1, [&] { return *first++; });
}

/* A thread first takes a column of the block's input, and then a run of a row of its output. */
TS_KERNEL(hessian, TsHessianArguments, TS_HESSIAN_THREADS, 3)
{
    __shared__ Band values, firsts, seconds;
    const TsStage &stage = arguments.stage;
    const TsTile &tile = arguments.tile;
    const TsDerivatives &across = arguments.taps.x, &down = arguments.taps.y;
    const int columns = ts_hessian_columns(stage.reach_x);
    const int left = ts_first_column(tile.output.rect) + blockIdx.x * columns;
    const int top = tile.output.rect.y + blockIdx.y * TS_RUN;

    const int from = left - stage.reach_x + threadIdx.x;
    if (has_column(tile.input.rect, from)) {
        filter_column(tile.input, down.value, from, top, values);
        filter_column(tile.input, down.first, from, top, firsts);
        filter_column(tile.input, down.second, from, top, seconds);
    }
    __syncthreads();

    const int row = threadIdx.x % TS_RUN, column = threadIdx.x / TS_RUN * TS_RUN;
    if (column >= columns)
        return;
    float xx[TS_RUN], xy[TS_RUN], yy[TS_RUN];
    filter_run(&values[row][column], across.second, xx);
    filter_run(&firsts[row][column], across.first, xy);
    filter_run(&seconds[row][column], across.value, yy);
#pragma unroll
    for (int start = 0; start < TS_RUN; start += 4) {
        Quad quad;
#pragma unroll
        for (int index = start; index < start + 4; index++) {
            const float4 pixel = make_float4(xx[index], xy[index], yy[index], 1);
            quad.pixel[index - start] = stage.channels == 1 ? ridge_of(pixel) : pixel;
        }
        if (quad_touches(tile.output, left + column + start, top + row))
            store_quad(stage, tile, left + column + start, top + row, quad);
    }
}

TS_KERNEL(ridge, TsStageArguments, 256)
{
    const TsTile &tile = arguments.tile;
    const int2 at = place_in(tile.output.rect, 4);
    if (!quad_touches(tile.output, at.x, at.y))
        return;
    Quad quad = read_quad_as<float, 3>(pixel_address<float, 3>(tile.input, at.x, at.y));
#pragma unroll
    for (float4 &pixel : quad.pixel)
        pixel = ridge_of(pixel);
    store_quad(arguments.stage, tile, at.x, at.y, quad);
}
