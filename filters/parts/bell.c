#include "filters/parts/bell.h"

#include <math.h>

static const double widest_direct_sigma = 7.5; /* fills TS_MAX_TAP_RADIUS on a coarse grid */

static TsBellAxis layer_axis(int size, double sigma, TsBorder border)
{
    /* Once sigma reaches the period, the result is the mean to within 1e-8. */
    int period = ts_border_period(border, size);
    double enough = period ? fmin(sigma, period) : sigma;
    return (TsBellAxis){size, enough, .pixel = 1, .sigma = enough, .reach = 6 * sigma + 1};
}

TsBell ts_bell(TsPlane plane, double sigma_x, double sigma_y)
{
    const TsNode *node = plane.node;
    return (TsBell){layer_axis(node->size.width, sigma_x, node->border),
                    layer_axis(node->size.height, sigma_y, node->border)};
}

/* Moves `axis` to a coarser grid if it needs one, and returns the way there. */
static TsCoarseAxis coarsen(TsBellAxis *axis, TsBorder border, double nodes_per_sigma)
{
    if (axis->sigma <= widest_direct_sigma)
        return ts_coarse_axis(axis->size, 1, border);

    int spacing = ts_min((int)(axis->sigma / nodes_per_sigma), TS_MAX_RESAMPLE_STEP);
    int margin = ts_border_period(border, axis->size) ? 0 : (int)fmin(axis->margin, axis->reach);
    TsCoarseAxis down = ts_coarse_axis(axis->size + 2 * margin, spacing, border);
    down.shift -= margin;
    down.fine = axis->size;
    axis->margin = 0;
    axis->size = down.coarse;
    axis->pixel /= down.step;
    /* The two cubic splines, down and up, each have variance 1/3 and fourth cumulant -1/30. */
    axis->sigma = sqrt(pow(axis->sigma / down.step, 2) - 2.0 / 3);
    axis->kurtosis = axis->kurtosis / pow(down.step, 4) + 2.0 / 30;
    axis->reach = axis->reach / down.step - 4; /* and each reaches two nodes */
    axis->coarse = true;
    return down;
}

TsPlane ts_bell_descend(TsBell *bell, TsPlane plane, double nodes_per_sigma)
{
    TsBorder border = plane.node->border;
    while (bell->levels < TS_MOST_BELL_LEVELS &&
           fmax(bell->x.sigma, bell->y.sigma) > widest_direct_sigma) {
        TsCoarse *way = &bell->ways[bell->levels++];
        way->x = coarsen(&bell->x, border, nodes_per_sigma);
        way->y = coarsen(&bell->y, border, nodes_per_sigma);
        plane = ts_reduced(plane, *way);
    }
    return plane;
}

TsPlane ts_bell_ascend(const TsBell *bell, TsPlane plane)
{
    for (int level = bell->levels - 1; level >= 0; level--)
        plane = ts_expanded(plane, bell->ways[level]);
    return plane;
}

double ts_bell_weight(TsBellAxis axis, double distance)
{
    double u2 = distance * distance / (axis.sigma * axis.sigma);
    double correction = axis.coarse ? axis.kurtosis / (24 * pow(axis.sigma, 4)) : 0;
    return exp(-u2 / 2) * (1 + correction * (u2 * u2 - 6 * u2 + 3));
}

double ts_bell_total(TsBellAxis axis)
{
    double total = ts_bell_weight(axis, 0);
    for (int distance = 1; distance <= 2 * TS_MAX_TAP_RADIUS; distance++)
        total += 2 * ts_bell_weight(axis, distance);
    return total;
}
