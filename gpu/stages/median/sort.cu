/* One digit of a stable radix sort of each plane's items, from `items` to `spare`: the chunks count
 * their digits, the counts become starting places, and the chunks move their items there. */
#include "gpu/kernels/warp.cuh"
#include "gpu/stages/median/median.h"

namespace
{

constexpr int threads = TS_MEDIAN_THREADS, lanes = 32, warps = threads / lanes;
constexpr int items_a_thread = TS_MEDIAN_SORT_CHUNK / threads;
static_assert(threads == TS_MEDIAN_DIGITS, "each thread looks after one digit");

__device__ int digit_of(TsMedianItem item, int shift)
{
    return (int)((uint32_t)(item >> 32) >> shift) & (TS_MEDIAN_DIGITS - 1);
}

/* This thread's digit in the row of a chunk. */
__device__ uint32_t &start_of(const TsMedianBatch &batch, int chunk)
{
    size_t row = (size_t)blockIdx.y * (ts_median_chunks(&batch) + 1) + chunk;
    return batch.starts[row * TS_MEDIAN_DIGITS + threadIdx.x];
}

__device__ const TsMedianItem *chunk_items(const TsMedianBatch &batch)
{
    return batch.items + (size_t)blockIdx.y * batch.plane_size +
           (size_t)blockIdx.x * TS_MEDIAN_SORT_CHUNK;
}

/* The sum of the values of the block's earlier threads. */
__device__ int block_total_before(int value)
{
    __shared__ int warp_totals[warps];
    int before = warp_total_before(value), warp = (int)threadIdx.x / lanes;
    if (threadIdx.x % lanes == lanes - 1)
        warp_totals[warp] = before + value;
    __syncthreads();
    for (int earlier = 0; earlier < warp; earlier++)
        before += warp_totals[earlier];
    return before;
}

/* The lanes that have this digit. Pascal cards lack the one instruction for it. */
__device__ unsigned lanes_with(int digit)
{
#if __CUDA_ARCH__ >= 700
    return __match_any_sync(whole_warp, digit);
#else
    unsigned alike = whole_warp;
    for (int bit = 1; bit < TS_MEDIAN_DIGITS; bit *= 2)
        alike &= __ballot_sync(whole_warp, digit & bit) ^ (digit & bit ? 0 : whole_warp);
    return alike;
#endif
}

/* How many of the warp's items so far, counted in `seen`, have this digit and come before. */
__device__ int place_in_warp(int *seen, int digit)
{
    unsigned alike = lanes_with(digit);
    int before = __popc(alike & ((1U << threadIdx.x % lanes) - 1)), place = seen[digit] + before;
    __syncwarp();
    if (before == 0)
        seen[digit] = place + __popc(alike);
    __syncwarp();
    return place;
}

} // namespace

TS_KERNEL(count_digits, TsMedianBatch, threads)
{
    __shared__ int counts[TS_MEDIAN_DIGITS];
    if (!arguments.varies[blockIdx.y])
        return;
    int digits[items_a_thread];
#pragma unroll
    for (int index = 0; index < items_a_thread; index++)
        digits[index] =
            digit_of(chunk_items(arguments)[index * threads + threadIdx.x], arguments.shift);
    counts[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll
    for (int digit : digits)
        atomicAdd(&counts[digit], 1);
    __syncthreads();
    start_of(arguments, (int)blockIdx.x) = (uint32_t)counts[threadIdx.x];
}

TS_KERNEL(place_digits, TsMedianBatch, threads)
{
    if (!arguments.varies[blockIdx.y])
        return;
    constexpr int group = 16; /* of loads in flight */
    int chunks = ts_median_chunks(&arguments);
    uint32_t total = 0;
    for (int first = 0; first < chunks; first += group) {
        uint32_t counts[group];
#pragma unroll
        for (int index = 0; index < group; index++)
            counts[index] = first + index < chunks ? start_of(arguments, first + index) : 0;
#pragma unroll
        for (int index = 0; index < group; index++) {
            if (first + index < chunks)
                start_of(arguments, first + index) = total;
            total += counts[index];
        }
    }
    start_of(arguments, chunks) = (uint32_t)block_total_before((int)total);
}

/* Sorts the chunk in shared memory first, so that items with the same digit are stored together. */
TS_KERNEL(move_items, TsMedianBatch, threads)
{
    __shared__ TsMedianItem sorted[TS_MEDIAN_SORT_CHUNK];
    __shared__ int seen[warps][TS_MEDIAN_DIGITS], moves[TS_MEDIAN_DIGITS];
    if (!arguments.varies[blockIdx.y])
        return;
    int warp = (int)threadIdx.x / lanes, lane = (int)threadIdx.x % lanes, places[items_a_thread];
    TsMedianItem items[items_a_thread];
#pragma unroll
    for (int index = 0; index < items_a_thread; index++)
        items[index] = chunk_items(arguments)[(warp * items_a_thread + index) * lanes + lane];
    for (auto &row : seen)
        row[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll
    for (int index = 0; index < items_a_thread; index++)
        places[index] = place_in_warp(seen[warp], digit_of(items[index], arguments.shift));
    __syncthreads();

    int total = 0;
    for (auto &row : seen)
        total += row[threadIdx.x];
    int start = block_total_before(total);
    moves[threadIdx.x] = (int)(start_of(arguments, (int)blockIdx.x) +
                               start_of(arguments, ts_median_chunks(&arguments))) -
                         start;
    for (auto &row : seen) {
        int count = row[threadIdx.x];
        row[threadIdx.x] = start;
        start += count;
    }
    __syncthreads();
#pragma unroll
    for (int index = 0; index < items_a_thread; index++)
        sorted[seen[warp][digit_of(items[index], arguments.shift)] + places[index]] = items[index];
    __syncthreads();

    TsMedianItem *plane = arguments.spare + (size_t)blockIdx.y * arguments.plane_size;
#pragma unroll 4
    for (int index = (int)threadIdx.x; index < TS_MEDIAN_SORT_CHUNK; index += threads)
        plane[moves[digit_of(sorted[index], arguments.shift)] + index] = sorted[index];
}
