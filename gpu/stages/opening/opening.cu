#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"
#include "gpu/stages/opening/opening.h"

template <typename Sample> struct Keys {
    static constexpr int per_word = 4 / sizeof(Sample), bits = 8 * sizeof(Sample);
    static constexpr uint32_t greatest = is_float<Sample> ? INT32_MAX : UINT32_MAX;

    static __device__ uint32_t lesser(uint32_t a, uint32_t b)
    {
        if constexpr (is_float<Sample>)
            return min(int(a), int(b));
        else if constexpr (per_word == 2)
            return __vminu2(a, b);
        else /* the high byte of each half decides its order */
            return __byte_perm(__vminu2(a << 8, b << 8), __vminu2(a, b), 0x7351);
    }

    /* From samples to keys, and back. */
    static __device__ uint32_t reordered(uint32_t word)
    {
        return is_float<Sample> ? ts_median_order_float(int32_t(word)) : word;
    }
};

template <typename Action>
__device__ __forceinline__ void with_sample(TsSample sample, Action action)
{
    if (sample == TS_U8)
        action(uint8_t());
    else if (sample == TS_U16)
        action(uint16_t());
    else
        action(float());
}

/* The colours that a plane's word holds. */
template <typename Sample, int Channels>
__device__ uint32_t word_of(const uint8_t *pixel, int plane)
{
    using Bits = std::conditional_t<is_float<Sample>, uint32_t, Sample>;
    constexpr int per_word = Keys<Sample>::per_word, colours = Channels < 3 ? 1 : 3;
    uint32_t word = 0;
#pragma unroll
    for (int place = 0; place < per_word && place < colours; place++) {
        const int channel = min(plane * per_word + place, colours - 1);
        word |= uint32_t(reinterpret_cast<const Bits *>(pixel)[channel])
                << Keys<Sample>::bits * place;
    }
    return word;
}

template <typename Sample, int Channels>
__device__ uint32_t key_at(const TsOpeningPass &pass, int plane, int x, int y)
{
    const uint8_t *pixel = pixel_address<Sample, Channels>(pass.source, x, y);
    const uint32_t key = pass.is_first
                             ? Keys<Sample>::reordered(word_of<Sample, Channels>(pixel, plane))
                             : element<uint32_t>(pass.from, plane, x, y);
    const Sample *samples = reinterpret_cast<const Sample *>(pixel);
    const bool is_hidden = Channels % 2 == 0 && samples[Channels - 1] == 0;
    if (is_hidden || (is_float<Sample> && isnan(float(samples[plane]))))
        return Keys<Sample>::greatest;
    return pass.is_first && !pass.opening.closes ? key : ~key;
}

/* Each of `count` windows of `length`, from those of `known`. */
template <typename Sample>
__device__ void grow_windows(const uint32_t *from, uint32_t *to, int count, int known, int length)
{
    for (int index = threadIdx.x; index < count; index += TS_OPENING_THREADS) {
        uint32_t least = from[index];
#pragma unroll
        for (int part = 1; part < TS_OPENING_PARTS; part++)
            least = Keys<Sample>::lesser(least, from[index + ts_opening_part(part, known, length)]);
        to[index] = least;
    }
}

/* A block takes a part of a row. Its windows grow from one half of shared memory to the other. */
TS_KERNEL(least_across, TsOpeningPass, TS_OPENING_THREADS)
{
    const TsRect &rect = arguments.rect;
    const int radius = arguments.opening.radius, side = 2 * radius + 1, plane = blockIdx.z;
    const int x = rect.x + blockIdx.y * arguments.columns, y = rect.y + blockIdx.x;
    const int columns = min(arguments.columns, rect.x + rect.width - x), half = columns + side - 1;
    uint32_t *const shared = dynamic_shared<uint32_t>();

    with_format(arguments.source.format, [&](auto sample, auto channels) {
#pragma unroll 4
        for (int index = threadIdx.x; index < half; index += TS_OPENING_THREADS)
            shared[index] = key_at<decltype(sample), decltype(channels)::value>(
                arguments, plane, x - radius + index, y);
    });
    with_sample(arguments.source.format.sample, [&](auto sample) {
        using Sample = decltype(sample);
        int known = 1, at = 0;
        for (; TS_OPENING_PARTS * known < side; known *= TS_OPENING_PARTS, at = half - at) {
            const int length = TS_OPENING_PARTS * known;
            __syncthreads();
            grow_windows<Sample>(shared + at, shared + half - at, half + 1 - length, known, length);
        }
        __syncthreads();
        grow_windows<Sample>(shared + at, &element<uint32_t>(arguments.to, plane, x, y), columns,
                             known, side);
    });
}

/* Calls use(k, load(k)) for each k below `count`, with several loads in flight. */
template <typename Load, typename Use>
__device__ __forceinline__ void in_batches(int count, Load load, Use use)
{
    constexpr int batch = 8;
    for (int first = 0; first < count; first += batch) {
        decltype(load(0)) loaded[batch];
#pragma unroll
        for (int index = 0; index < batch; index++)
            loaded[index] = load(min(first + index, count - 1));
#pragma unroll
        for (int index = 0; index < batch; index++)
            if (first + index < count)
                use(first + index, loaded[index]);
    }
}

/* The method of van Herk, and of Gil and Werman. A thread takes the windows of one column that
 * share a row: first what each holds up to that row, and then what it holds below. */
TS_KERNEL(least_down, TsOpeningPass, TS_OPENING_THREADS)
{
    const TsRect &rect = arguments.rect;
    const int radius = arguments.opening.radius, side = 2 * radius + 1;
    const int x = ts_first_column(rect) + blockIdx.x * TS_OPENING_THREADS + threadIdx.x;
    const int y = rect.y + blockIdx.y * side, rows = min(side, rect.y + rect.height - y);
    if (!has_column(rect, x))
        return;
    const uint32_t *common = &element<uint32_t>(arguments.from, blockIdx.z, x, y + radius);
    uint32_t *out = &element<uint32_t>(arguments.to, blockIdx.z, x, y);
    const int pitch = int(arguments.to.pitch);

    with_sample(arguments.source.format.sample, [&](auto sample) {
        using Key = Keys<decltype(sample)>;
        uint32_t above = Key::greatest, below = Key::greatest;
        in_batches(
            side, [&](int k) { return common[-k * pitch]; },
            [&](int k, uint32_t key) {
                above = Key::lesser(above, key);
                if (side - 1 - k < rows)
                    out[(side - 1 - k) * pitch] = above;
            });
        in_batches(
            rows, [&](int k) { return make_uint2(common[k * pitch], out[k * pitch]); },
            [&](int k, uint2 keys) {
                below = Key::lesser(below, keys.x);
                out[k * pitch] = Key::lesser(below, keys.y);
            });
    });
}

/* From 0 to 1. */
template <typename Sample>
__device__ float colour_at(const TsChannelArguments &arguments, int channel, int x, int y)
{
    constexpr int per_word = Keys<Sample>::per_word;
    const uint32_t key = element<uint32_t>(arguments.channels, channel / per_word, x, y);
    const Packed<Sample, per_word> samples = {
        {Keys<Sample>::reordered(arguments.stage.opening.closes ? key : ~key)}};
    const float value = samples[channel % per_word] * (1 / full_scale<Sample>);
    return isnan(value) ? 0 : value;
}

/* A thread takes a quad. */
TS_KERNEL(store_keys, TsChannelArguments, 256)
{
    const TsStage &stage = arguments.stage;
    const int2 at = place_in(arguments.tile.output.rect, 4);
    if (!quad_touches(arguments.tile.output, at.x, at.y))
        return;
    Quad quad;
    with_sample(stage.input_format.sample, [&](auto sample) {
#pragma unroll
        for (int index = 0; index < 4; index++)
            quad.pixel[index] = make_pixel(ts_colour_channels(stage.channels), [&](int channel) {
                return colour_at<decltype(sample)>(arguments, channel, at.x + index, at.y);
            });
    });
    apply_curve(quad, stage.load.transfer == TS_TRANSFER_TO_LINEAR,
                stage.load.transfer == TS_TRANSFER_TO_SRGB);
    store_quad(stage, arguments.tile, at.x, at.y, quad);
}
