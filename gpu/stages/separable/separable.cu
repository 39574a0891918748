/* Both passes of a separable filter in one kernel. A block walks down a strip, a band of rows at
 * a time, and keeps the row pass's results in a ring, so that the column pass repeats no work. */
#include "gpu/kernels/patch.cuh"

template <typename Value>
__device__ __forceinline__ void filter_rows(const TsTaps &taps, Patch<Value> band,
                                            Patch<Value> ring, int ring_row)
{
    const int row = threadIdx.x % band.rows, column = threadIdx.x / band.rows * TS_RUN;
    const Value *input = band.at(column + ts_patch_margin(taps.radius) - taps.radius, row);
    Value sums[TS_RUN];
    correlate_run(sums, taps.weights, 2 * taps.radius + 1, [&] { return *input++; });
#pragma unroll
    for (int index = 0; index < TS_RUN; index++)
        *ring.at(column + index, (ring_row + row) % ring.rows) = sums[index];
}

template <typename Value>
__device__ __forceinline__ void filter_columns(const TsTaps &taps, Patch<Value> ring, int ring_row,
                                               Patch<Value> band)
{
    const int column = threadIdx.x % band.columns, row = threadIdx.x / band.columns * TS_RUN;
    const int pitch = ts_patch_pitch(ring.columns), end = ring.rows * pitch;
    int offset = (ring_row + row) % ring.rows * pitch + column;
    Value sums[TS_RUN];
    correlate_run(sums, taps.weights, 2 * taps.radius + 1, [&] {
        const Value value = ring.values[offset];
        /* Below 0 the difference wraps round to a huge number. */
        offset = min(unsigned(offset + pitch), unsigned(offset + pitch - end));
        return value;
    });
#pragma unroll
    for (int index = 0; index < TS_RUN; index++)
        *band.at(column, row + index) = sums[index];
}

template <typename Value, typename Ends>
__device__ __forceinline__ void filter_strip(const TsPatchArguments &arguments)
{
    const Ends ends = {arguments.stage, arguments.tile};
    const TsStage &stage = arguments.stage;
    const TsRect output = arguments.tile.output.rect;
    const int band_rows = ts_patch_band(sizeof(Value));
    const int margin = ts_patch_margin(stage.reach_x), lag = 2 * stage.reach_y;
    const int x = ts_first_column(output) + blockIdx.x * arguments.columns;
    const int y = output.y + blockIdx.y * arguments.rows;
    const int rows = min(arguments.rows, output.y + output.height - y);

    const Patch<Value> loaded = {dynamic_shared<Value>(), arguments.columns + 2 * margin,
                                 band_rows};
    const Patch<Value> ring = {loaded.at(0, band_rows), arguments.columns, band_rows + lag};

    for (int done = 0; done < rows + lag; done += band_rows) {
        loaded.load(ends, x - margin, y - stage.reach_y + done, done + band_rows < rows + lag);
        __syncthreads();
        filter_rows(stage.separable.x, loaded, ring, done);
        __syncthreads();
        if (done + band_rows <= lag)
            continue;
        Patch<Value> result = {loaded.values, arguments.columns, band_rows};
        filter_columns(stage.separable.y, ring, done + band_rows, result);
        __syncthreads();
        result.rows = min(band_rows, rows + lag - done);
        result.store(ends, x, y + done - lag, lag - done);
        __syncthreads();
    }
}

TS_KERNEL(separable_grey, TsPatchArguments, 256)
{
    filter_strip<float, AnyEnds>(arguments);
}

TS_KERNEL(separable_colour, TsPatchArguments, 256)
{
    filter_strip<float4, AnyEnds>(arguments);
}

TS_KERNEL(separable_grey8, TsPatchArguments, 256)
{
    filter_strip<float, MeanEnds<TS_U8, 1>>(arguments);
}

TS_KERNEL(separable_rgb8, TsPatchArguments, 256)
{
    filter_strip<float4, MeanEnds<TS_U8, 3>>(arguments);
}

TS_KERNEL(separable_rgba8, TsPatchArguments, 256)
{
    filter_strip<float4, MeanEnds<TS_U8, 4>>(arguments);
}

TS_KERNEL(separable_rgba32, TsPatchArguments, 256)
{
    filter_strip<float4, MeanEnds<TS_F32, 4>>(arguments);
}
