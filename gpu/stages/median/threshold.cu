#include "gpu/kernels/pixels.cuh"
#include "gpu/kernels/planes.cuh"
#include "gpu/stages/median/median.h"

template <typename Sample, int Channels>
__device__ void restore_quad(const TsMedianThreshold &arguments, int x, int y)
{
    using Samples = Packed<Sample, 4 * Channels>;
    const uint8_t *from = pixel_address<Sample, Channels>(arguments.input, x, y);
    uint8_t *to = pixel_address<Sample, Channels>(arguments.output, x, y);
    const Samples own = Samples::load(from), picked = Samples::load(to);
    auto is_near = [&](int index, bool is_colour) {
        auto measured = [&](const Samples &samples) {
            const float value = samples[index] * (1 / full_scale<Sample>);
            return is_colour && arguments.measure ? linear_to_srgb(value) : value;
        };
        return fabsf(measured(own) - measured(picked)) <= arguments.threshold;
    };

    Samples result;
#pragma unroll
    for (int index = 0; index < 4 * Channels; index++) {
        const int alpha = index / Channels * Channels + Channels - 1;
        const bool uncovered = Channels % 2 == 0 && own[alpha] == 0 && !is_near(alpha, false);
        const bool stays = !uncovered && is_near(index, Channels % 2 || index != alpha);
        result.set(index, stays ? own[index] : picked[index]);
    }
    result.store(to);
}

/* Puts the input's samples back wherever they are within the threshold of the output's. A thread
 * takes a quad. */
TS_KERNEL(restore_near, TsMedianThreshold, 256)
{
    const int2 at = place_in(arguments.output.rect, 4);
    if (quad_touches(arguments.output, at.x, at.y))
        with_format(arguments.input.format, [&](auto sample, auto channels) {
            restore_quad<decltype(sample), decltype(channels)::value>(arguments, at.x, at.y);
        });
}
