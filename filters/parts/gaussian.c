/* A wide Gaussian reduces to a coarse grid, blurs there, and expands.
 *
 * The grid is anchored to the layer, so no result depends on the tiling. All weights are positive
 * and finite in extent, so nothing rings and a NaN stays within 6 sigma + 1.
 */
#include "filters/parts/gaussian.h"

#include <math.h>

#include "core/arithmetic.h"
#include "filters/parts/coarse.h"
#include "filters/parts/stencils.h"

/* The weight cut off the two tails of one axis. Both axes together stay under the promised 2.5e-4.
 * On a coarse grid resampling needs most of that allowance, and taps are cheap. */
static const double fine_tail = 1.1e-4, coarse_tail = 1e-5;

static const double widest_direct_sigma = 7.5; /* fills TS_MAX_TAP_RADIUS on a coarse grid */

/* The first keeps aliasing under 1e-4. Slopes magnify it, so they get the finest grid that still
 * halves the narrowest sigma. */
static const double nodes_for_values = 2.5, nodes_for_slopes = 3.75;

enum { MOST_LEVELS = 2 };

/* One axis of one level. */
typedef struct {
    int size;
    double sigma;    /* of the blur still to be done, in this level's pixels */
    double kurtosis; /* the fourth cumulant that the blur must have, to cancel the splines' */
    double reach;    /* what is left of the promised 6 sigma + 1, in this level's pixels */
    int mean_period; /* if not 0, the blur is the mean over this many pixels */
    bool coarse;
} Axis;

static double tap_weight(Axis axis, int distance)
{
    double u2 = distance * distance / (axis.sigma * axis.sigma);
    double correction = axis.coarse ? axis.kurtosis / (24 * pow(axis.sigma, 4)) : 0;
    return exp(-u2 / 2) * (1 + correction * (u2 * u2 - 6 * u2 + 3));
}

/* With an even period, the two outer taps meet the same pixel and share its weight. */
static TsTaps mean_taps(int period)
{
    TsTaps taps = {.radius = period / 2, .symmetric = true};
    for (int tap = 0; tap <= 2 * taps.radius; tap++)
        taps.weights[tap] = (period % 2 == 0 && tap % period == 0 ? 0.5f : 1) / (float)period;
    return taps;
}

static TsTaps gaussian_taps(Axis axis)
{
    if (axis.mean_period)
        return mean_taps(axis.mean_period);
    TsTaps taps = {.symmetric = true, .weights = {1}};
    if (axis.sigma < 0.1)
        return taps;

    double total = tap_weight(axis, 0), kept = total;
    for (int distance = 1; distance <= 2 * TS_MAX_TAP_RADIUS; distance++)
        total += 2 * tap_weight(axis, distance);
    double enough = total * (1 - (axis.coarse ? coarse_tail : fine_tail));
    while (kept < enough && taps.radius < fmin(floor(axis.reach), TS_MAX_TAP_RADIUS))
        kept += 2 * tap_weight(axis, ++taps.radius);
    for (int distance = -taps.radius; distance <= taps.radius; distance++)
        taps.weights[taps.radius + distance] = (float)(tap_weight(axis, distance) / kept);
    return taps;
}

/* Moves `axis` to a coarser grid if it needs one, and returns the way there. */
static TsCoarseAxis coarsen(Axis *axis, TsBorder border, double nodes_per_sigma)
{
    if (axis->sigma <= widest_direct_sigma)
        return ts_coarse_axis(axis->size, 1, border);

    int spacing = ts_min((int)(axis->sigma / nodes_per_sigma), TS_MAX_RESAMPLE_STEP);
    TsCoarseAxis down = ts_coarse_axis(axis->size, spacing, border);
    axis->size = down.coarse;
    /* The two cubic splines, down and up, each have variance 1/3 and fourth cumulant -1/30. */
    axis->sigma = sqrt(pow(axis->sigma / down.step, 2) - 2.0 / 3);
    axis->kurtosis = axis->kurtosis / pow(down.step, 4) + 2.0 / 30;
    axis->reach = axis->reach / down.step - 4; /* and each reaches two nodes */
    axis->coarse = true;
    return down;
}

static Axis layer_axis(int size, double sigma, TsBorder border)
{
    /* Once sigma reaches the period, the result is the mean to within 1e-8. */
    int period = ts_border_period(border, size);
    if (period && sigma >= period && period <= 2 * TS_MAX_TAP_RADIUS)
        return (Axis){.size = size, .mean_period = period};
    return (Axis){
        .size = size, .sigma = period ? fmin(sigma, period) : sigma, .reach = 6 * sigma + 1};
}

static TsPlane gaussian(TsPlane plane, double sigma_x, double sigma_y, double nodes_per_sigma)
{
    TsBorder border = plane.node->border;
    Axis x = layer_axis(plane.node->size.width, sigma_x, border);
    Axis y = layer_axis(plane.node->size.height, sigma_y, border);
    TsCoarse ways[MOST_LEVELS];
    int levels = 0;

    for (; levels < MOST_LEVELS && fmax(x.sigma, y.sigma) > widest_direct_sigma; levels++) {
        ways[levels].x = coarsen(&x, border, nodes_per_sigma);
        ways[levels].y = coarsen(&y, border, nodes_per_sigma);
        plane = ts_reduced(plane, ways[levels]);
    }
    plane = ts_separable(plane, gaussian_taps(x), gaussian_taps(y));
    while (levels-- > 0)
        plane = ts_expanded(plane, ways[levels]);
    return plane;
}

TsPlane ts_gaussian(TsPlane plane, double sigma_x, double sigma_y)
{
    return gaussian(plane, sigma_x, sigma_y, nodes_for_values);
}

TsPlane ts_gaussian_for_slopes(TsPlane plane, double sigma)
{
    return gaussian(plane, sigma, sigma, nodes_for_slopes);
}

TsPlane ts_blurred(TsPlane colour, double sigma_x, double sigma_y)
{
    return ts_unweighted(ts_gaussian(ts_weighted(colour), sigma_x, sigma_y));
}
