#include "filters/parts/stencils.h"

#include <math.h>

TsPlane ts_separable(TsPlane plane, TsTaps x, TsTaps y)
{
    return ts_stage(plane, (TsStage){TS_STAGE_SEPARABLE, x.radius, y.radius, .separable = {x, y}});
}

TsPlane ts_dense(TsPlane plane, const float *weights, int width, int height)
{
    TsDense dense = {ts_table(plane, weights, sizeof *weights * width * height)};
    return ts_stage(plane, (TsStage){TS_STAGE_DENSE, width / 2, height / 2, .dense = dense});
}

TsPlane ts_percentile(TsPlane plane, double percentile, int radius, bool circle)
{
    TsMedian median = {
        .percentile = (int64_t)ceil(ldexp(percentile, TS_PERCENTILE_BITS)),
        .radius = radius,
        .circle = circle && radius > 1, /* up to radius 1 it holds the whole square */
    };
    return ts_stage(plane, (TsStage){TS_STAGE_MEDIAN, radius, radius, .median = median});
}

TsPlane ts_slope(TsPlane plane, TsOperator weights, TsGradientComponent component, double gain,
                 double gain_y)
{
    static const TsGradient operators[] = {
        [TS_SOBEL] = {.smooth = {2, 1}, .difference = {0, 1}, .divisor = 4},
        [TS_SCHARR] = {.smooth = {10, 3}, .difference = {0, 1}, .divisor = 16},
        [TS_PREWITT] = {.smooth = {1, 1}, .difference = {0, 1}, .divisor = 3},
        [TS_SMOOTH5] = {.smooth = {12, 6, 1}, .difference = {0, 3, 1}, .divisor = 104},
    };
    int reach = weights == TS_SMOOTH5 ? 2 : 1;
    TsStage stage = {TS_STAGE_GRADIENT, reach, reach, .gradient = operators[weights]};
    stage.gradient.component = component;
    stage.gradient.gain = (float)gain;
    stage.gradient.gain_y = (float)gain_y;
    if (component == TS_GRADIENT_NORMAL)
        stage.output_format = (TsFormat){TS_F32, 3};
    return ts_stage(plane, stage);
}
