#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"

__device__ inline bool tells_something(float4 pixel)
{
    return pixel.w > 0 && fabsf(pixel.x) <= TS_WILDEST && fabsf(pixel.y) <= TS_WILDEST &&
           fabsf(pixel.z) <= TS_WILDEST;
}

__device__ inline float share_at(const TsKnown &known, int2 at)
{
    const TsRect &bounds = known.bounds;
    if (!known.bounded || !is_inside(bounds, at))
        return !known.bounded;
    return ts_feathering(known.feather, at.y, bounds.y, bounds.height) *
           ts_feathering(known.feather, at.x, bounds.x, bounds.width);
}

/* A thread takes a quad. The margin can put that across two of the input's. */
TS_KERNEL(known, TsStageArguments, 256)
{
    const TsStage &stage = arguments.stage;
    const TsTile &tile = arguments.tile;
    const int2 at = place_in(tile.output.rect, 4);
    if (!quad_touches(tile.output, at.x, at.y))
        return;

    const int x = at.x - stage.known.margin, y = at.y - stage.known.margin, skipped = x & 3;
    Quad quad = load_quad(tile.input, stage.load, x - skipped, y), next = quad;
    if (skipped)
        next = load_quad(tile.input, stage.load, x - skipped + 4, y);
    for (int step = 0; step < skipped; step++) {
        quad = {{quad.pixel[1], quad.pixel[2], quad.pixel[3], next.pixel[0]}};
        next = {{next.pixel[1], next.pixel[2]}};
    }
#pragma unroll
    for (int index = 0; index < 4; index++) {
        float4 &pixel = quad.pixel[index];
        const float share = share_at(stage.known, make_int2(x + index, y));
        pixel = share > 0 && tells_something(pixel)
                    ? make_float4(share * pixel.x, share * pixel.y, share * pixel.z, share)
                    : float4{};
    }
    store_quad(stage, tile, at.x, at.y, quad);
}
