/* All weights are positive and finite in extent, so nothing rings and a NaN stays within
 * 6 sigma + 1. */
#include "filters/parts/gaussian.h"

#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/bell.h"
#include "filters/parts/stencils.h"

/* The weight cut off the two tails of one axis. Both axes together stay under the promised 2.5e-4.
 * On a coarse grid resampling needs most of that allowance, and taps are cheap. */
static const double fine_tail = 1.1e-4, coarse_tail = 1e-5;

/* With an even period, the two outer taps meet the same pixel and share its weight. */
static TsTaps mean_taps(int period)
{
    TsTaps taps = {.radius = period / 2, .symmetric = true};
    for (int tap = 0; tap <= 2 * taps.radius; tap++)
        taps.weights[tap] = (period % 2 == 0 && tap % period == 0 ? 0.5f : 1) / (float)period;
    return taps;
}

static TsTaps gaussian_taps(TsBellAxis axis)
{
    TsTaps taps = {.symmetric = true, .weights = {1}};
    if (axis.sigma < 0.1)
        return taps;

    double kept = ts_bell_weight(axis, 0);
    double enough = ts_bell_total(axis) * (1 - (axis.coarse ? coarse_tail : fine_tail));
    while (kept < enough && taps.radius < fmin(floor(axis.reach), TS_MAX_TAP_RADIUS))
        kept += 2 * ts_bell_weight(axis, ++taps.radius);
    for (int distance = -taps.radius; distance <= taps.radius; distance++)
        taps.weights[taps.radius + distance] = (float)(ts_bell_weight(axis, distance) / kept);
    return taps;
}

/* If the bell is as wide as a short period, returns that, and leaves the axis nothing to blur. */
static int take_mean_period(TsBellAxis *axis, TsBorder border)
{
    int period = ts_border_period(border, axis->size);
    if (!period || axis->sigma < period || period > 2 * TS_MAX_TAP_RADIUS)
        return 0;
    axis->sigma = 0;
    return period;
}

static TsPlane gaussian(TsPlane plane, TsBell bell, double nodes_per_sigma)
{
    int period_x = take_mean_period(&bell.x, plane.node->border);
    int period_y = take_mean_period(&bell.y, plane.node->border);
    plane = ts_bell_descend(&bell, plane, nodes_per_sigma);
    plane = ts_separable(plane, period_x ? mean_taps(period_x) : gaussian_taps(bell.x),
                         period_y ? mean_taps(period_y) : gaussian_taps(bell.y));
    return ts_bell_ascend(&bell, plane);
}

TsPlane ts_gaussian(TsPlane plane, double sigma_x, double sigma_y)
{
    return gaussian(plane, ts_bell(plane, sigma_x, sigma_y), TS_NODES_FOR_VALUES);
}

TsPlane ts_gaussian_past_edges(TsPlane plane, double sigma, int reach)
{
    TsBell bell = ts_bell(plane, sigma, sigma);
    bell.x.margin = bell.y.margin = reach;
    return gaussian(plane, bell, TS_NODES_FOR_VALUES);
}

TsPlane ts_gaussian_for_slopes(TsPlane plane, double sigma)
{
    return gaussian(plane, ts_bell(plane, sigma, sigma), TS_NODES_FOR_DERIVATIVES);
}

TsPlane ts_blurred(TsPlane colour, double sigma_x, double sigma_y)
{
    return ts_unweighted(ts_gaussian(ts_weighted(colour), sigma_x, sigma_y));
}
