/* The way from samples to codes, and from picked codes back to samples. */
#include "gpu/kernels/kernel.cuh"
#include "gpu/stages/median/median.h"

namespace
{

constexpr int threads = TS_MEDIAN_THREADS;

/* A place outside every window, yet near enough that its squared distance fits an int. */
constexpr uint32_t nowhere = 0x40004000;

__device__ int thread_index()
{
    return (int)(blockIdx.x * threads + threadIdx.x);
}

__device__ int place_x(uint32_t place)
{
    return (int)(place & 0xffff);
}

__device__ int place_y(uint32_t place)
{
    return (int)(place >> 16);
}

__device__ uint32_t *plane_places(const TsMedianBatch &batch, size_t plane)
{
    return (uint32_t *)(batch.spare + plane * batch.plane_size);
}

template <TsSample sample> __device__ TsView patch_input(const TsMedianBatch &batch, TsRect output)
{
    TsView input = batch.input;
    input.format.sample = sample; /* a constant, which removes the tests for it */
    return ts_view_crop(&input, ts_rect_grow(output, batch.median.radius, batch.median.radius));
}

__device__ const uint8_t *pixel_at(const TsView &view, int x, int y)
{
    return ts_view_at(&view, view.rect.x + x, view.rect.y + y);
}

/* Gives bytes their codes, and lists deeper samples for the sort. */
template <TsSample sample> __device__ void gather(const TsMedianBatch &batch)
{
    TsView input = patch_input<sample>(batch, ts_median_patch_rect(&batch, (int)blockIdx.y));
    TsFormat format = input.format;
    int index = thread_index(), x = index % batch.code_stride, y = index / batch.code_stride;
    bool inside = x < input.rect.width && y < input.rect.height;
    const uint8_t *pixel = inside ? pixel_at(input, x, y) : input.data;
    for (int channel = 0; channel < format.channels; channel++) {
        size_t plane = blockIdx.y * format.channels + channel,
               at = plane * batch.plane_size + index;
        bool counts = ts_median_counts(pixel, format, channel);
        bool differs = counts != ts_median_counts(input.data, format, channel) ||
                       ts_median_of_nothing(pixel, format, channel) !=
                           ts_median_of_nothing(input.data, format, channel);
        if (differs && !batch.varies[plane])
            batch.varies[plane] = 1;
        uint64_t key = ts_median_key(pixel, sample, channel);
        batch.codes[at] = counts && sample == TS_U8 ? (uint16_t)key : (uint16_t)TS_MEDIAN_UNCOUNTED;
        if (sample != TS_U8)
            batch.items[at] = inside && counts ? key << 32 | (uint32_t)(y << 16 | x) : nowhere;
    }
}

template <bool circle> __device__ bool in_window(uint32_t place, int x, int y, int radius)
{
    if (circle) {
        int dx = place_x(place) - (x + radius), dy = place_y(place) - (y + radius);
        return dx * dx + dy * dy <= ts_median_circle_bound(radius);
    }
    /* A place left of or above the corner wraps round to a large number. */
    uint32_t offset = place - (uint32_t)(y << 16 | x), last = (uint32_t)(2 * radius) * 0x10001;
    return __vmaxu2(offset, last) == last;
}

/* Searches the places that share the pick's code, from the nearer end, for the picked one. */
template <bool circle>
__device__ uint32_t find(const uint32_t *places, int per_code, TsMedianPick pick, int x, int y,
                         int radius)
{
    constexpr int group = 16;
    bool backward = pick.skip & TS_PICK_BACKWARD;
    int skip = pick.skip & ~TS_PICK_BACKWARD;
    const uint32_t *at = places + pick.code * per_code + (backward ? per_code - group : 0);
    uint32_t inside;
    for (;; at += backward ? -group : group) {
        inside = 0;
#pragma unroll
        for (int first = 0; first < group; first += 4) {
            uint4 quad = *(const uint4 *)(at + first);
            uint32_t four[] = {quad.x, quad.y, quad.z, quad.w};
#pragma unroll
            for (int index = 0; index < 4; index++)
                if (in_window<circle>(four[index], x, y, radius))
                    inside |= 1U << (first + index);
        }
        if (__popc(inside) > skip)
            break;
        skip -= __popc(inside);
    }
    for (skip = backward ? __popc(inside) - 1 - skip : skip; skip > 0; skip--)
        inside &= inside - 1;
    return at[__ffs((int)inside) - 1];
}

template <TsSample sample>
__device__ uint64_t picked_bits(const TsMedianBatch &batch, const TsView &input, int x, int y,
                                int channel)
{
    size_t plane = blockIdx.y * input.format.channels + channel;
    int radius = batch.median.radius, per_code = batch.plane_size / TS_MEDIAN_CODES;
    TsMedianPick pick = {TS_MEDIAN_UNCOUNTED, 0};
    if (batch.varies[plane])
        pick = batch.picks[plane * ts_median_plane_picks(&batch) + y * batch.width + x];
    if (pick.code == TS_MEDIAN_UNCOUNTED) /* or all samples are alike */
        return ts_median_of_nothing(pixel_at(input, x + radius, y + radius), input.format, channel);
    if (sample == TS_U8)
        return pick.code;
    const uint32_t *places = plane_places(batch, plane);
    uint32_t place = batch.median.circle ? find<true>(places, per_code, pick, x, y, radius)
                                         : find<false>(places, per_code, pick, x, y, radius);
    return ts_sample_bits(pixel_at(input, place_x(place), place_y(place)), sample, channel);
}

template <TsSample sample> __device__ void resolve(const TsMedianBatch &batch)
{
    TsRect rect = ts_median_patch_rect(&batch, (int)blockIdx.y);
    TsView input = patch_input<sample>(batch, rect);
    int x = thread_index() % batch.width, y = thread_index() / batch.width;
    if (x >= rect.width || y >= rect.height)
        return;
    uint8_t *to = ts_view_at(&batch.output, rect.x + x, rect.y + y);
    if (sample == TS_U8 && input.format.channels == 4) {
        uint32_t pixel = 0;
#pragma unroll
        for (int channel = 0; channel < 4; channel++)
            pixel |= (uint32_t)picked_bits<sample>(batch, input, x, y, channel) << 8 * channel;
        *(uint32_t *)to = pixel;
        return;
    }
    for (int channel = 0; channel < input.format.channels; channel++)
        ts_set_sample_bits(to, sample, channel, picked_bits<sample>(batch, input, x, y, channel));
}

} // namespace

TS_KERNEL(gather_samples, TsMedianBatch, threads)
{
    if (arguments.input.format.sample == TS_U8)
        gather<TS_U8>(arguments);
    else if (arguments.input.format.sample == TS_U16)
        gather<TS_U16>(arguments);
    else
        gather<TS_F32>(arguments);
}

/* Gives the sorted samples their codes, and keeps their places. */
TS_KERNEL(assign_codes, TsMedianBatch, threads)
{
    if (!arguments.varies[blockIdx.y])
        return;
    size_t first = (size_t)blockIdx.y * arguments.plane_size;
    int rank = thread_index();
    uint32_t place = plane_places(arguments, blockIdx.y)[rank] =
        (uint32_t)arguments.items[first + rank];
    if (place != nowhere)
        arguments.codes[first + (size_t)(place_y(place) * arguments.code_stride + place_x(place))] =
            (uint16_t)(rank / (arguments.plane_size / TS_MEDIAN_CODES));
}

TS_KERNEL(resolve_picks, TsMedianBatch, threads)
{
    if (arguments.input.format.sample == TS_U8)
        resolve<TS_U8>(arguments);
    else if (arguments.input.format.sample == TS_U16)
        resolve<TS_U16>(arguments);
    else
        resolve<TS_F32>(arguments);
}
