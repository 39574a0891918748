/* A thread slides each run of weights over a column of samples, which it reads through the cache:
 * what a block reads is a thin band in a rectangle too large for shared memory. */
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/store.cuh"
#include "gpu/stages/sparse/sparse.h"

using Column = float[TS_SPARSE_ROWS];

/* Weights are taken a few at a time, so that all their reads are under way at once. */
template <int Taps, typename Next>
__device__ __forceinline__ void add_taps(Column &sums, Column &window, const float *&weights,
                                         Next next)
{
    float values[TS_SPARSE_ROWS - 1 + Taps];
#pragma unroll
    for (int index = 0; index < TS_SPARSE_ROWS - 1 + Taps; index++)
        values[index] = index < TS_SPARSE_ROWS - 1 ? window[index] : next();
#pragma unroll
    for (int tap = 0; tap < Taps; tap++) {
        const float weight = __ldg(weights++);
#pragma unroll
        for (int row = 0; row < TS_SPARSE_ROWS; row++)
            sums[row] += weight * values[row + tap];
    }
#pragma unroll
    for (int index = 0; index < TS_SPARSE_ROWS - 1; index++)
        window[index] = values[index + Taps];
}

/* Below the output's last row, the input's last is read again. */
template <bool NearBottom>
__device__ __forceinline__ void correlate(Column &sums, const TsStageArguments &arguments, int x,
                                          int y, int channel)
{
    const TsSparse &sparse = arguments.stage.sparse;
    const TsView &input = arguments.tile.input;
    const float *weights = sparse.weights;
    for (int index = 0; index < sparse.run_count; index++) {
        const TsWeightRun run = sparse.runs[index];
        const uint8_t *address = ts_view_at(&input, x + run.x, y + run.y) + channel * sizeof(float);
        int rows_left = input.rect.y + input.rect.height - (y + run.y);
        auto next = [&] {
            const float value = __ldg(reinterpret_cast<const float *>(address));
            address += !NearBottom || --rows_left > 0 ? input.stride : 0;
            return value;
        };
        Column window;
#pragma unroll
        for (int row = 0; row < TS_SPARSE_ROWS - 1; row++)
            window[row] = next();
#pragma unroll 1
        for (int eights = run.count / 8; eights; eights--)
            add_taps<8>(sums, window, weights, next);
        if (run.count & 4)
            add_taps<4>(sums, window, weights, next);
        if (run.count & 2)
            add_taps<2>(sums, window, weights, next);
        if (run.count & 1)
            add_taps<1>(sums, window, weights, next);
    }
}

TS_KERNEL(sparse, TsStageArguments, 3 * TS_SPARSE_COLUMNS)
{
    __shared__ float4 samples[TS_SPARSE_ROWS][3 * TS_SPARSE_COLUMNS / 4];
    const TsTile &tile = arguments.tile;
    const TsRect &rect = tile.output.rect;
    const int channels = tile.input.format.channels;
    const int left = ts_first_column(rect) + blockIdx.x * TS_SPARSE_COLUMNS;
    const int top = rect.y + blockIdx.y * TS_SPARSE_ROWS, x = left + threadIdx.x / channels;

    Column sums = {};
    if (has_column(rect, x) && has_row(rect, top + TS_SPARSE_ROWS - 1))
        correlate<false>(sums, arguments, x, top, threadIdx.x % channels);
    else if (has_column(rect, x))
        correlate<true>(sums, arguments, x, top, threadIdx.x % channels);
#pragma unroll
    for (int row = 0; row < TS_SPARSE_ROWS; row++)
        reinterpret_cast<float *>(samples[row])[threadIdx.x] = sums[row];
    __syncthreads();

    constexpr int across = TS_SPARSE_COLUMNS / 4;
    const int quad = threadIdx.x % across;
    for (int row = threadIdx.x / across; row < TS_SPARSE_ROWS; row += blockDim.x / across) {
        const auto *address = reinterpret_cast<const uint8_t *>(&samples[row][quad * channels]);
        if (quad_touches(tile.output, left + 4 * quad, top + row))
            store_quad(arguments.stage, tile, left + 4 * quad, top + row,
                       channels == 1 ? read_quad_as<float, 1>(address)
                                     : read_quad_as<float, 3>(address));
    }
}
