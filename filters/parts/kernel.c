#include "filters/parts/kernel.h"

#include <math.h>
#include <stdlib.h>

void ts_kernel_sample(TsKernel *kernel, TsWeightAt *weight_at, const void *shape, int reach)
{
    *kernel = (TsKernel){0};
    for (int x = -reach; x <= reach; x++) {
        int top = -reach, bottom = reach;
        while (top <= bottom && weight_at(shape, x, top) == 0)
            top++;
        if (top > bottom)
            continue;
        while (weight_at(shape, x, bottom) == 0)
            bottom--;
        kernel->runs[kernel->run_count++] = (TsWeightRun){x, top, bottom - top + 1};
        for (int y = top; y <= bottom; y++)
            kernel->weights[kernel->weight_count++] = (float)weight_at(shape, x, y);
        kernel->reach = (TsSize){ts_max(kernel->reach.width, abs(x)),
                                 ts_max(kernel->reach.height, ts_max(-top, bottom))};
    }
}

void ts_kernel_normalise(TsKernel *kernel)
{
    double sum = 0;
    for (int index = 0; index < kernel->weight_count; index++)
        sum += kernel->weights[index];
    for (int index = 0; index < kernel->weight_count; index++)
        kernel->weights[index] = (float)(kernel->weights[index] / sum);
}

static bool is_mirrored(const TsKernel *kernel)
{
    const float rounding = 1e-7f;
    const float *left = kernel->weights, *right = left + kernel->weight_count;
    for (int index = 0; index < kernel->run_count; index++) {
        TsWeightRun run = kernel->runs[index], twin = kernel->runs[kernel->run_count - 1 - index];
        if (run.x != -twin.x || run.y != twin.y || run.count != twin.count)
            return false;
        right -= run.count;
        for (int k = 0; k < run.count; k++)
            if (fabsf(*left++ - right[k]) > rounding * fmaxf(fabsf(right[k]), 1))
                return false;
    }
    return true;
}

TsStage ts_kernel_stage(const TsKernel *kernel, TsPlane plane)
{
    TsSparse sparse = {ts_table(plane, kernel->runs, kernel->run_count * sizeof(TsWeightRun)),
                       ts_table(plane, kernel->weights, kernel->weight_count * sizeof(float)),
                       kernel->run_count, kernel->weight_count, is_mirrored(kernel)};
    return (TsStage){TS_STAGE_SPARSE, kernel->reach.width, kernel->reach.height, .sparse = sparse};
}
