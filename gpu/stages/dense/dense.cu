/* Correlation with a full table of weights. A table too tall for one patch is taken in parts. */
#include "gpu/kernels/patch.cuh"

template <typename Value, typename Ends>
__device__ __forceinline__ void filter_block(const TsPatchArguments &arguments)
{
    const Ends ends = {arguments.stage, arguments.tile};
    const TsStage &stage = arguments.stage;
    const int band_rows = ts_patch_band(sizeof(Value)), margin = ts_patch_margin(stage.reach_x);
    const int taps_x = 2 * stage.reach_x + 1, taps_y = 2 * stage.reach_y + 1;
    const int x = ts_first_column(arguments.tile.output.rect) + blockIdx.x * arguments.columns;
    const int y = arguments.tile.output.rect.y + blockIdx.y * band_rows;
    const int row = threadIdx.x % band_rows, column = threadIdx.x / band_rows * TS_RUN;

    Value totals[TS_RUN] = {};
    for (int first = 0; first < taps_y; first += arguments.rows) {
        const int count = min(arguments.rows, taps_y - first);
        const Patch<Value> patch = {dynamic_shared<Value>(), arguments.columns + 2 * margin,
                                    band_rows + count - 1};
        patch.load(ends, x - margin, y - stage.reach_y + first);
        __syncthreads();
        for (int line = 0; line < count; line++) {
            /* Summing each row apart keeps the rounding error of 63 x 63 terms small. */
            const Value *input = patch.at(column + margin - stage.reach_x, row + line);
            Value sums[TS_RUN];
            correlate_run(sums, arguments.weights + (first + line) * taps_x, taps_x,
                          [&] { return *input++; });
#pragma unroll
            for (int index = 0; index < TS_RUN; index++)
                totals[index] = totals[index] + sums[index];
        }
        __syncthreads();
    }

    const Patch<Value> result = {dynamic_shared<Value>(), arguments.columns, band_rows};
#pragma unroll
    for (int index = 0; index < TS_RUN; index++)
        *result.at(column + index, row) = totals[index];
    __syncthreads();
    result.store(ends, x, y);
}

TS_KERNEL(dense_grey, TsPatchArguments, 256)
{
    filter_block<float, AnyEnds>(arguments);
}

TS_KERNEL(dense_colour, TsPatchArguments, 256)
{
    filter_block<float4, AnyEnds>(arguments);
}

TS_KERNEL(dense_rgba8, TsPatchArguments, 256)
{
    filter_block<float4, FixedEnds<TS_U8, 4, TS_STORE_GENERAL>>(arguments);
}
