/* From stored pixels to working values and back, fused into kernels' loads and stores.
 *
 * Pixels move in quads: four neighbours, starting at a multiple of 4. In registers a pixel is a
 * float4 whatever its format: grey fills x, y and z, and w is 1 where there is no alpha.
 */
#pragma once

#include <type_traits>

#include "gpu/kernels/kernel.cuh"

struct Quad {
    float4 pixel[4];
};

template <typename Sample> constexpr bool is_float = sizeof(Sample) == 4;
template <typename Sample> using Unpacked = std::conditional_t<is_float<Sample>, float, uint32_t>;

/* Samples that move in the widest accesses that their size allows. */
template <typename Sample, int Count> struct Packed {
    static constexpr int bytes = Count * sizeof(Sample), per_word = 4 / sizeof(Sample);
    alignas(bytes % 16 == 0 ? 16 : bytes % 8 == 0 ? 8 : 4) uint32_t words[bytes / 4];

    /* Integers come as whole words, which convert to float faster than narrow types do. */
    __device__ auto operator[](int index) const
    {
        if constexpr (per_word == 1)
            return __uint_as_float(words[index]);
        else
            return __byte_perm(words[index / per_word], 0,
                               per_word == 4 ? 0x4440 + index % 4 : 0x4410 + 0x22 * (index % 2));
    }

    /* In rising order of index. Of an integer, only the sample's own low bits count. */
    __device__ void set(int index, Unpacked<Sample> sample)
    {
        uint32_t &word = words[index / per_word];
        const int place = index % per_word;
        if constexpr (per_word == 1)
            word = __float_as_uint(sample);
        else if (place == 0)
            word = sample;
        else
            word = __byte_perm(word, sample,
                               per_word == 2 ? 0x5410 : 0x3210 + ((4 - place) << 4 * place));
    }

    static __device__ Packed load(const uint8_t *address)
    {
        return *reinterpret_cast<const Packed *>(address);
    }

    __device__ void store(uint8_t *address) const
    {
        *reinterpret_cast<Packed *>(address) = *this;
    }
};

template <typename Sample>
constexpr float full_scale = is_float<Sample>      ? 1
                             : sizeof(Sample) == 1 ? 255
                                                   : 65535;

/* For Packed::set. Adding 2^23 leaves it in the low bits, sooner than a conversion would. */
__device__ inline uint32_t whole_part(float value)
{
    return __float_as_uint(__fadd_rz(value, 0x1p23f));
}

template <typename Sample> __device__ Unpacked<Sample> to_sample(float value)
{
    if constexpr (is_float<Sample>)
        return value;
    else
        return whole_part(__saturatef(value) * full_scale<Sample> + 0.5f);
}

template <typename Sample, int Channels> __device__ Quad read_quad_as(const uint8_t *address)
{
    const auto packed = Packed<Sample, 4 * Channels>::load(address);
    Quad quad;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        auto value = [&](int channel) {
            return packed[index * Channels + channel] * (1 / full_scale<Sample>);
        };
        quad.pixel[index] =
            make_float4(value(0), value(Channels < 3 ? 0 : 1), value(Channels < 3 ? 0 : 2),
                        Channels % 2 ? 1 : value(Channels - 1));
    }
    return quad;
}

template <typename Sample, int Channels>
__device__ void write_quad_as(uint8_t *address, const Quad &quad)
{
    Packed<Sample, 4 * Channels> packed;
#pragma unroll
    for (int index = 0; index < 4 * Channels; index++) {
        const float4 pixel = quad.pixel[index / Channels];
        const int channel = Channels == 2 ? index % 2 * 3 : index % Channels;
        packed.set(index, to_sample<Sample>(channel == 0   ? pixel.x
                                            : channel == 1 ? pixel.y
                                            : channel == 2 ? pixel.z
                                                           : pixel.w));
    }
    packed.store(address);
}

template <int N> struct Constant {
    static constexpr int value = N;
};

/* Calls action(Constant<channels>()) for a count known only at run time. */
template <typename Action>
__device__ __forceinline__ void with_channels(int channels, Action action)
{
    if (channels == 4)
        action(Constant<4>());
    else if (channels == 3)
        action(Constant<3>());
    else if (channels == 1)
        action(Constant<1>());
    else
        action(Constant<2>());
}

/* Calls action(Sample(), Constant<channels>()). All threads take the same branch, so one kernel
 * serves every format at little cost. */
template <typename Action>
__device__ __forceinline__ void with_format(TsFormat format, Action action)
{
    if (format.sample == TS_U8)
        with_channels(format.channels, [&](auto channels) { action(uint8_t(), channels); });
    else if (format.sample == TS_U16)
        with_channels(format.channels, [&](auto channels) { action(uint16_t(), channels); });
    else
        with_channels(format.channels, [&](auto channels) { action(float(), channels); });
}

template <typename Sample, int Channels>
__device__ uint8_t *pixel_address(const TsView &view, int x, int y)
{
    return view.data + (y - view.rect.y) * view.stride +
           (x - view.rect.x) * int(Channels * sizeof(Sample));
}

/* The stored numbers, from 0 to 1. */
__device__ __forceinline__ Quad read_quad(const TsView &view, int x, int y)
{
    Quad quad;
    with_format(view.format, [&](auto sample, auto channels) {
        using Sample = decltype(sample);
        constexpr int count = decltype(channels)::value;
        quad = read_quad_as<Sample, count>(pixel_address<Sample, count>(view, x, y));
    });
    return quad;
}

__device__ __forceinline__ void write_quad(const TsView &view, int x, int y, const Quad &quad)
{
    with_format(view.format, [&](auto sample, auto channels) {
        using Sample = decltype(sample);
        constexpr int count = decltype(channels)::value;
        write_quad_as<Sample, count>(pixel_address<Sample, count>(view, x, y), quad);
    });
}

__device__ inline float srgb_to_linear(float value)
{
    const float power = quick_power(value * (1 / 1.055f) + 0.055f / 1.055f, 2.4f);
    return value <= 0.04045f ? value * (1 / 12.92f) : power;
}

__device__ inline float linear_to_srgb(float value)
{
    const float power = 1.055f * quick_power(value, 1 / 2.4f) - 0.055f;
    return value <= 0.0031308f ? value * 12.92f : power;
}

template <typename Function>
__device__ __forceinline__ void map_colours(Quad &quad, Function function)
{
#pragma unroll
    for (float4 &pixel : quad.pixel)
        pixel = make_float4(function(pixel.x, pixel.w), function(pixel.y, pixel.w),
                            function(pixel.z, pixel.w), pixel.w);
}

__device__ __forceinline__ void apply_curve(Quad &quad, bool to_linear, bool to_srgb)
{
    if (to_linear)
        map_colours(quad, [](float colour, float) { return srgb_to_linear(colour); });
    else if (to_srgb)
        map_colours(quad, [](float colour, float) { return linear_to_srgb(colour); });
}

/* Working values, as TsLoad describes them. */
__device__ __forceinline__ Quad load_quad(const TsView &view, TsLoad load, int x, int y)
{
    Quad quad = read_quad(view, x, y);
    apply_curve(quad, load.transfer == TS_TRANSFER_TO_LINEAR, load.transfer == TS_TRANSFER_TO_SRGB);
    const bool may_hide_nan = view.format.sample == TS_F32;
    if (load.premultiply && ts_has_alpha(view.format.channels))
        map_colours(quad, [=](float colour, float alpha) {
            return may_hide_nan && alpha == 0 ? 0 : colour * alpha;
        });
    if (load.luma) {
#pragma unroll
        for (float4 &pixel : quad.pixel) {
            const float luma = view.format.channels < 3
                                   ? pixel.x
                                   : 0.2126f * pixel.x + 0.7152f * pixel.y + 0.0722f * pixel.z;
            pixel = make_float4(luma, luma, luma, 1);
        }
    }
    return quad;
}

/* Whether any of the quad at (x, y) lies in the view, so that it may be read or written. */
__device__ inline bool quad_touches(const TsView &view, int x, int y)
{
    const TsRect &rect = view.rect;
    return x + 4 > rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}
