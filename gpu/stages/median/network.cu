/* Small square medians. A block stages its input in shared memory, and each thread slides a
 * selection network down one 32-bit word of it: four bytes, two 16-bit samples or a float. */
#include "gpu/kernels/kernel.cuh"
#include "gpu/stages/median/median.h"

/* The hardware compares pairs of 16 bits. A byte stands in the upper half of one, where whatever
 * the lower half holds cannot upset its order: odd bytes in `word`, even ones in `shifted`. */
struct Lanes {
    uint32_t word, shifted;
};

static __device__ __forceinline__ Lanes lanes_min(Lanes a, Lanes b, TsSample sample)
{
    if (sample == TS_F32)
        return {(uint32_t)ts_min((int)a.word, (int)b.word), 0};
    return {__vminu2(a.word, b.word), __vminu2(a.shifted, b.shifted)};
}

static __device__ __forceinline__ Lanes lanes_max(Lanes a, Lanes b, TsSample sample)
{
    if (sample == TS_F32)
        return {(uint32_t)ts_max((int)a.word, (int)b.word), 0};
    return {__vmaxu2(a.word, b.word), __vmaxu2(a.shifted, b.shifted)};
}

#include "core/stages/median_network.h"

namespace
{

template <TsSample sample> __device__ Lanes unpack(uint32_t word)
{
    if (sample == TS_F32)
        return {(uint32_t)ts_median_order_float((int32_t)word), 0};
    return {word, sample == TS_U8 ? word << 8 : 0};
}

template <TsSample sample> __device__ uint32_t pack(Lanes lanes)
{
    if (sample == TS_F32)
        return (uint32_t)ts_median_order_float((int32_t)lanes.word);
    return sample == TS_U8 ? __byte_perm(lanes.word, lanes.shifted, 0x3715) : lanes.word;
}

template <TsSample sample, int radius> struct Block {
    static constexpr int side = 2 * radius + 1, rows = TS_NETWORK_ROWS + 2 * radius;
    static constexpr int sample_bytes = sample == TS_U8 ? 1 : sample == TS_U16 ? 2 : 4;
    static constexpr int word_samples = 4 / sample_bytes;
    /* The outputs, the widest halo, and room to start at any byte. */
    static constexpr int quads = TS_NETWORK_WORDS / 4 + (2 * radius * sample_bytes + 3) / 4 + 2;
    static constexpr int stride = 4 * quads;

    uint32_t *words; /* the staged input, in rows of `stride` */
    int begin, end;  /* the bytes of a row that are input */
    int height;      /* of the output */
    int channels;
    int first_channel; /* that of the byte at `begin` */

    __device__ void stage(const uint8_t *from, ptrdiff_t from_stride) const
    {
#pragma unroll 5
        for (int index = (int)threadIdx.x; index < rows * quads; index += TS_NETWORK_WORDS) {
            int row = index / quads, byte = index % quads * 16;
            if (row < height + 2 * radius && byte < end)
                ((uint4 *)words)[index] = *(const uint4 *)(from + row * from_stride + byte);
        }
    }

    __device__ int channel_at(int byte) const
    {
        return (first_channel + (byte - begin) / sample_bytes) % channels;
    }

    /* Whether a column of words holds neither an alpha of 0 nor a NaN. */
    __device__ bool all_count(int column) const
    {
        uint32_t magnitude = sample == TS_F32 ? INT32_MAX : UINT32_MAX;
        Lanes least = {magnitude, magnitude}, most = {0, 0};
        for (int row = 0; row < height + 2 * radius; row++) {
            Lanes size = unpack<sample>(words[row * stride + column] & magnitude);
            least = lanes_min(least, size, sample);
            most = lanes_max(most, size, sample);
        }
        bool counts = !ts_bits_are_nan(most.word, sample);
        for (int index = 0; index < word_samples; index++) {
            int byte = 4 * column + index * sample_bytes;
            if (byte >= begin && byte < end && ts_has_alpha(channels) &&
                sample_of(pack<sample>(least), index) == 0 && channel_at(byte) == channels - 1)
                counts = false;
        }
        return counts;
    }

    static __device__ uint32_t sample_of(uint32_t word, int index)
    {
        return word >> (8 * sample_bytes * index) & UINT32_MAX >> (32 - 8 * sample_bytes);
    }

    __device__ void load_row(Lanes *lanes, int row) const
    {
#pragma unroll
        for (int dx = 0; dx < side; dx++) {
            int byte = begin + dx * channels * sample_bytes;
            const uint32_t *at = &words[row * stride + byte / 4 + (int)threadIdx.x];
            lanes[dx] =
                unpack<sample>(sample == TS_F32 ? at[0] : __funnelshift_r(at[0], at[1], 8 * byte));
        }
    }

    __device__ void push(TsNetwork *network, int row) const
    {
        Lanes upper[TS_MAX_NETWORK_SIDE], lower[TS_MAX_NETWORK_SIDE];
        load_row(upper, row);
        load_row(lower, row + 1);
        ts_network_push(network, upper, lower, radius, sample);
    }

    __device__ void filter_by_network(uint8_t *to, ptrdiff_t to_stride) const
    {
        TsNetwork network = {};
#pragma unroll
        for (int step = 0; step < radius; step++)
            push(&network, 2 * step);
#pragma unroll 2
        for (int y = 0; y < height; y += 2, to += 2 * to_stride) {
            Lanes medians[2];
            push(&network, y + 2 * radius);
            ts_network_select(&network, medians, radius, sample);
            *(uint32_t *)to = pack<sample>(medians[0]);
            if (y + 1 < height)
                *(uint32_t *)(to + to_stride) = pack<sample>(medians[1]);
        }
    }

    /* Finds the median's key by halving the range between the least and the greatest. */
    __device__ uint32_t median_of_counted(int y, int byte) const
    {
        TsFormat format = {sample, channels, TS_CURVE_LINEAR};
        int channel = channel_at(byte), pixel_bytes = channels * sample_bytes, count = 0;
        const uint8_t *corner = (const uint8_t *)&words[y * stride] + byte - channel * sample_bytes;
        uint32_t keys[side * side], low = UINT32_MAX, high = 0;
#pragma unroll
        for (int index = 0; index < side * side; index++) {
            const uint8_t *pixel = corner + index / side * 4 * stride + index % side * pixel_bytes;
            bool counts = ts_median_counts(pixel, format, channel);
            keys[index] = counts ? (uint32_t)ts_median_key(pixel, sample, channel) : UINT32_MAX;
            count += counts;
            low = keys[index] < low ? keys[index] : low;
            high = counts && keys[index] > high ? keys[index] : high;
        }
        if (count == 0)
            return (uint32_t)ts_median_of_nothing(corner + radius * (4 * stride + pixel_bytes),
                                                  format, channel);
        while (low < high) {
            uint32_t middle = low + (high - low) / 2;
            int through = 0;
#pragma unroll
            for (uint32_t key : keys)
                through += key <= middle;
            low = through > count / 2 ? low : middle + 1;
            high = through > count / 2 ? middle : high;
        }
        return pack < sample == TS_F32 ? TS_F32
                                       : TS_U16 > ({low ^ (uint32_t)ts_sign_bit(sample), 0});
    }

    __device__ void filter_by_counting(uint8_t *to, ptrdiff_t to_stride) const
    {
        for (int y = 0; y < height; y++, to += to_stride) {
            uint32_t word = 0;
#pragma unroll 1
            for (int byte = 0; byte < 4; byte += sample_bytes)
                word |= median_of_counted(y, begin + 4 * (int)threadIdx.x + byte) << 8 * byte;
            *(uint32_t *)to = word;
        }
    }
};

template <TsSample sample, int radius> __device__ void filter(const TsMedianViews &views)
{
    using Staged = Block<sample, radius>;
    __shared__ uint4 staged[Staged::rows * Staged::quads];

    int x = (int)blockIdx.x * 4 * TS_NETWORK_WORDS, y = (int)blockIdx.y * TS_NETWORK_ROWS;
    int channels = views.input.format.channels;
    int bytes = ts_min((int)ts_view_row_bytes(&views.output) - x, 4 * TS_NETWORK_WORDS);
    const uint8_t *from = views.input.data + y * views.input.stride + x;
    int begin = (int)((uintptr_t)from % sizeof(uint4));
    const Staged block = {(uint32_t *)staged,
                          begin,
                          begin + bytes + 2 * radius * channels * Staged::sample_bytes,
                          ts_min(views.output.rect.height - y, TS_NETWORK_ROWS),
                          channels,
                          x / Staged::sample_bytes % channels};
    block.stage(from - begin, views.input.stride);
    __syncthreads();

    bool uncounted = false;
    if (ts_has_alpha(channels) || sample == TS_F32) {
#pragma unroll 1
        for (int column = begin / 4 + (int)threadIdx.x; 4 * column < block.end;
             column += TS_NETWORK_WORDS)
            uncounted |= !block.all_count(column);
    }
    uncounted = __syncthreads_or(uncounted);

    if (4 * (int)threadIdx.x >= bytes)
        return;
    uint8_t *to = views.output.data + y * views.output.stride + x + 4 * threadIdx.x;
    if (uncounted)
        block.filter_by_counting(to, views.output.stride);
    else
        block.filter_by_network(to, views.output.stride);
}

} // namespace

/* A kernel each, as their needs for registers differ widely. */
#define NETWORK_KERNEL(bits, sample, radius)                                                       \
    TS_KERNEL(median_##bits##_bit_radius_##radius, TsMedianViews, TS_NETWORK_WORDS)                \
    {                                                                                              \
        filter<sample, radius>(arguments);                                                         \
    }

NETWORK_KERNEL(8, TS_U8, 1)
NETWORK_KERNEL(8, TS_U8, 2)
NETWORK_KERNEL(8, TS_U8, 3)
NETWORK_KERNEL(16, TS_U16, 1)
NETWORK_KERNEL(16, TS_U16, 2)
NETWORK_KERNEL(16, TS_U16, 3)
NETWORK_KERNEL(32, TS_F32, 1)
NETWORK_KERNEL(32, TS_F32, 2)
NETWORK_KERNEL(32, TS_F32, 3)
