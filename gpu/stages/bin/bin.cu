#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"

TS_KERNEL(bin, TsStageArguments, 256)
{
    const TsTile &tile = arguments.tile;
    const TsRect &rect = tile.output.rect;
    const int2 at = place_in(rect, 4);
    if (!quad_touches(tile.output, at.x, at.y))
        return;
    Quad quad;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        const int x = min(max(at.x + index, rect.x), rect.x + rect.width - 1);
        const float *centre = reinterpret_cast<const float *>(
            ts_view_at(&tile.input, ts_bin_centre(arguments.stage.bin.x, x),
                       ts_bin_centre(arguments.stage.bin.y, at.y)));
        quad.pixel[index] =
            make_pixel(tile.input.format.channels, [&](int channel) { return centre[channel]; });
    }
    store_quad(arguments.stage, tile, at.x, at.y, quad);
}
