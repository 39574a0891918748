/* Gradients of 8-bit pixels. Sums of stored values are whole numbers under 2^24, so exact. */
#include "gpu/kernels/stencil.cuh"

/* One separable filter. Each row adds its share to the outputs that are still open. */
template <typename Row, int Channels, int Reach> struct Slope {
    float open[2 * Reach][Row::count] = {}, sums[Row::count];

    template <typename Light>
    __device__ void take(const Row &row, const Light &light, const float *across, const float *down)
    {
#pragma unroll
        for (int index = 0; index < Row::count; index++) {
            float sum = 0;
#pragma unroll
            for (int tap = 0; tap <= 2 * Reach; tap++)
                sum += across[tap] *
                       row.template premultiplied<float>(index + (tap - Reach) * Channels, light);
            sums[index] = open[0][index] + down[2 * Reach] * sum;
#pragma unroll
            for (int later = 1; later < 2 * Reach; later++)
                open[later - 1][index] = open[later][index] + down[2 * Reach - later] * sum;
            open[2 * Reach - 1][index] = down[0] * sum;
        }
    }
};

template <int Channels, int Reach, bool Magnitude, typename Light> struct Gradient {
    using Row = Span<uint8_t, Channels, Reach>;
    static constexpr int reach = Reach;
    static constexpr bool has_alpha = Channels % 2 == 0;

    const TsStencilArguments &arguments;
    Light light;
    Slope<Row, Channels, Reach> slope, transposed;

    __device__ void take(const Row &row)
    {
        slope.take(row, light, arguments.across, arguments.down);
        if (Magnitude)
            transposed.take(row, light, arguments.down, arguments.across);
    }

    __device__ float size(int index) const
    {
        if (!Magnitude)
            return slope.sums[index] / 2;
        const float square =
            slope.sums[index] * slope.sums[index] + transposed.sums[index] * transposed.sums[index];
        return square * rsqrtf(fmaxf(square, 1e-30f));
    }

    __device__ uint32_t code(float value) const
    {
        return Light::is_linear ? srgb_code<uint8_t>(__saturatef(value))
                                : to_sample<uint8_t>(value);
    }

    __device__ typename Row::Vector result(const uint8_t *source) const
    {
        constexpr int white = (has_alpha ? 255 : 1) * (Light::is_linear ? 1 : 255);
        const TsGradient &gradient = arguments.stage.gradient;
        const float scale = __fdividef(gradient.gain, gradient.divisor * white);
        typename Row::Vector packed, original;
        if (has_alpha)
            original = Row::Vector::load(source);
#pragma unroll
        for (int index = 0; index < Row::count; index++)
            packed.set(index, Row::is_alpha(index)
                                  ? original[index]
                                  : code(scale * size(index) + arguments.stage.store.offset));
        return packed;
    }
};

#define GRADIENT(name, magnitude, Light, channels, reach)                                          \
    TS_KERNEL(name##_8x##channels##_##reach, TsStencilArguments, TS_STENCIL_THREADS)               \
    {                                                                                              \
        slide(arguments, Gradient<channels, reach, magnitude, Light>{arguments});                  \
    }
#define GRADIENTS(channels, reach)                                                                 \
    GRADIENT(slope, false, Stored, channels, reach)                                                \
    GRADIENT(magnitude, true, Stored, channels, reach)                                             \
    GRADIENT(linear_slope, false, Linear<uint8_t>, channels, reach)                                \
    GRADIENT(linear_magnitude, true, Linear<uint8_t>, channels, reach)

GRADIENTS(1, 1)
GRADIENTS(1, 2)
GRADIENTS(3, 1)
GRADIENTS(3, 2)
GRADIENTS(4, 1)
GRADIENTS(4, 2)
