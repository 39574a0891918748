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

/* Halfway between two codes, rounding cannot tip a comparison. */
static double between_codes(double threshold, TsSample sample)
{
    const double rounding = 1e-6; /* of a threshold that is meant as a whole number of codes */
    double top = ldexp(1, 8 * ts_sample_bytes(sample)) - 1;
    return (floor(threshold * top + rounding) + 0.5) / top;
}

TsPlane ts_percentile_beyond(TsPlane plane, double percentile, int radius, bool circle,
                             double threshold)
{
    TsSample sample = plane.node->stage.output_format.sample;
    bool compares_codes = threshold > 0 && !ts_sign_bit(sample) && !plane.load.transfer;
    TsMedian median = {
        .percentile = (int64_t)ceil(ldexp(percentile, TS_PERCENTILE_BITS)),
        .radius = radius,
        .circle = circle && radius > 1, /* up to radius 1 it holds the whole square */
        .threshold = compares_codes ? between_codes(threshold, sample) : threshold,
        .measure = plane.load.transfer,
    };
    return ts_stage(plane, (TsStage){TS_STAGE_MEDIAN, radius, radius, .median = median});
}

TsPlane ts_percentile(TsPlane plane, double percentile, int radius, bool circle)
{
    return ts_percentile_beyond(plane, percentile, radius, circle, 0);
}

static TsPlane opening(TsPlane plane, int radius, bool closes)
{
    return ts_stage(
        plane, (TsStage){TS_STAGE_OPENING, 2 * radius, 2 * radius, .opening = {radius, closes}});
}

TsPlane ts_opened(TsPlane plane, int radius)
{
    return opening(plane, radius, false);
}

TsPlane ts_closed(TsPlane plane, int radius)
{
    return opening(plane, radius, true);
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
