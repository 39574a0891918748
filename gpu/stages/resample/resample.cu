/* Spline resampling, an axis at a time. Only the column kernel ever meets a full-size image. */
#include "core/stages/resample.h"
#include "gpu/kernels/patch.cuh"

/* A thread takes a quad. Neighbouring rows share their inputs through the cache. */
TS_KERNEL(resample_columns, TsStageArguments, 256)
{
    const TsStage &stage = arguments.stage;
    const TsTile &tile = arguments.tile;
    const int x = ts_first_column(tile.output.rect) + 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    const int y = tile.output.rect.y + blockIdx.y * blockDim.y + threadIdx.y;
    if (!quad_touches(tile.output, x, y))
        return;

    const TsResampleTaps taps = ts_resample_taps(stage.resample.y, y);
    const int count = stage.resample.y.tap_count;
    Quad sum = {};
    float total = 0;
    for (int tap = 0; tap < count; tap++) {
        const float weight = ts_spline(taps.start + tap * taps.pitch);
        const Quad quad = load_quad(tile.input, stage.load, x, taps.first + tap);
        total += weight;
#pragma unroll
        for (int index = 0; index < 4; index++)
            sum.pixel[index] = sum.pixel[index] + weight * quad.pixel[index];
    }
    const float scale = 1 / total;
#pragma unroll
    for (float4 &pixel : sum.pixel)
        pixel = scale * pixel;
    store_quad(stage, tile, x, y, sum);
}

template <int Channels>
__device__ void resample_pixel(const TsStageArguments &arguments, int x, int y)
{
    using Pixel = Packed<float, Channels>;
    const TsResampleTaps taps = ts_resample_taps(arguments.stage.resample.x, x);
    const int count = arguments.stage.resample.x.tap_count;
    const uint8_t *first = pixel_address<float, Channels>(arguments.tile.input, taps.first, y);
    float sums[Channels] = {}, total = 0;
    for (int tap = 0; tap < count; tap++) {
        const float weight = ts_spline(taps.start + tap * taps.pitch);
        const Pixel pixel = Pixel::load(first + tap * sizeof(Pixel));
        total += weight;
#pragma unroll
        for (int channel = 0; channel < Channels; channel++)
            sums[channel] += weight * pixel[channel];
    }
    const float scale = 1 / total;
    Pixel result;
#pragma unroll
    for (int channel = 0; channel < Channels; channel++)
        result.set(channel, scale * sums[channel]);
    result.store(pixel_address<float, Channels>(arguments.tile.output, x, y));
}

/* From float plane to float plane. A thread takes a pixel. */
TS_KERNEL(resample_rows, TsStageArguments, 256)
{
    const TsView &output = arguments.tile.output;
    const int column = blockIdx.x * blockDim.x + threadIdx.x,
              row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < output.rect.width && row < output.rect.height)
        with_channels(output.format.channels, [&](auto channels) {
            resample_pixel<decltype(channels)::value>(arguments, output.rect.x + column,
                                                      output.rect.y + row);
        });
}
