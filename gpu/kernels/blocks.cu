#include "gpu/kernels/blocks.cuh"

/* From the input, or the guide in the second layer of the grid, to planes. A thread takes a quad.
 */
TS_KERNEL(split_opponents, TsBlockArguments, 256)
{
    const TsView &view = blockIdx.z ? arguments.tile.others[1] : arguments.tile.input;
    const TsPlanes &planes = blockIdx.z ? arguments.guide : arguments.input;
    const int2 at = place_in(planes.rect, 4);
    if (!quad_touches(view, at.x, at.y))
        return;

    const Quad quad = read_quad(view, at.x, at.y);
    auto store = [&](int channel, auto value) {
        reinterpret_cast<float4 &>(element<float>(planes, channel, at.x, at.y)) = make_float4(
            value(quad.pixel[0]), value(quad.pixel[1]), value(quad.pixel[2]), value(quad.pixel[3]));
    };
    if (planes.count == 1)
        return store(0, [](float4 grey) { return grey.x; });
    store(0, [](float4 rgb) { return TS_OPPONENT_0 * (rgb.x + rgb.z + rgb.y); });
    store(1, [](float4 rgb) { return TS_OPPONENT_1 * (rgb.x - rgb.z); });
    store(2, [](float4 rgb) { return TS_OPPONENT_2 * (rgb.x + rgb.z - 2 * rgb.y); });
}
