/* Between interleaved pixels and planes of working values. A thread takes a quad. */
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"

/* Colour is 0 under alpha 0, premultiplied or not. */
TS_KERNEL(split_channels, TsChannelArguments, 256)
{
    const TsPlanes &channels = arguments.channels;
    const int2 at = place_in(channels.rect, 4);
    if (!quad_touches(arguments.tile.input, at.x, at.y) || !has_row(channels.rect, at.y) ||
        at.x >= channels.rect.x + channels.rect.width)
        return;

    Quad quad = load_quad(arguments.tile.input, arguments.stage.load, at.x, at.y);
    map_colours(quad, [](float colour, float alpha) { return alpha == 0 ? 0 : colour; });
    auto store = [&](int channel, float float4::*part) {
        reinterpret_cast<float4 &>(element<float>(channels, channel, at.x, at.y)) = make_float4(
            quad.pixel[0].*part, quad.pixel[1].*part, quad.pixel[2].*part, quad.pixel[3].*part);
    };
    store(0, &float4::x);
    if (channels.count >= 3) {
        store(1, &float4::y);
        store(2, &float4::z);
    }
    if (ts_has_alpha(channels.count))
        store(channels.count - 1, &float4::w);
}

/* Stores the colour planes. */
TS_KERNEL(merge_channels, TsChannelArguments, 256)
{
    const TsPlanes &channels = arguments.channels;
    const int2 at = place_in(arguments.tile.output.rect, 4);
    if (!quad_touches(arguments.tile.output, at.x, at.y))
        return;

    auto load = [&](int channel) {
        return reinterpret_cast<const float4 &>(
            element<float>(channels, channels.count < 3 ? 0 : channel, at.x, at.y));
    };
    const float4 red = load(0), green = load(1), blue = load(2);
    const Quad quad = {
        {make_float4(red.x, green.x, blue.x, 1), make_float4(red.y, green.y, blue.y, 1),
         make_float4(red.z, green.z, blue.z, 1), make_float4(red.w, green.w, blue.w, 1)}};
    store_quad(arguments.stage, arguments.tile, at.x, at.y, quad);
}
