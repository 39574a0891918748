#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"

TS_KERNEL(pointwise, TsStageArguments, 256)
{
    const TsTile &tile = arguments.tile;
    const int2 at = place_in(tile.output.rect, 4);
    if (quad_touches(tile.output, at.x, at.y))
        store_quad(arguments.stage, tile, at.x, at.y,
                   load_quad(tile.input, arguments.stage.load, at.x, at.y));
}
