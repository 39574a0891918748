#include "gpu/kernels/pixels.cuh"
#include "gpu/kernels/planes.cuh"

TS_KERNEL(bloom, TsStageArguments, 256)
{
    const TsTile &tile = arguments.tile;
    const int2 at = place_in(tile.output.rect, 4);
    if (!quad_touches(tile.output, at.x, at.y))
        return;
    Quad quad = load_quad(tile.input, arguments.stage.load, at.x, at.y);
#pragma unroll
    for (float4 &pixel : quad.pixel) {
        const float luma = 0.2126f * pixel.x + 0.7152f * pixel.y + 0.0722f * pixel.z;
        pixel.w = ts_bloom_weight(arguments.stage.bloom, luma, pixel.w);
    }
    map_colours(quad, [](float colour, float weight) { return weight == 0 ? 0 : colour * weight; });
    write_quad(tile.output, at.x, at.y, quad);
}
