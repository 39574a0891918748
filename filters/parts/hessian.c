/* The differences are taken of the weights, in doubles: sigma squared would magnify the rounding of
 * a blurred plane of floats, and the cut-off at the end of its taps. */
#include "filters/parts/hessian.h"

#include <math.h>
#include <stdlib.h>

#include "filters/parts/bell.h"

static const double reach_in_sigmas = 4.3; /* a second derivative has 1e-4 in each tail */

/* What lies beyond the outermost taps is added to them. */
static TsDerivatives derivatives_of(TsBellAxis axis)
{
    int radius = ts_min((int)ceil(reach_in_sigmas * axis.sigma), TS_MAX_TAP_RADIUS);
    double weights[3][TS_MAX_TAP_RADIUS + 1] = {0}, sigma = axis.whole_sigma;
    for (int distance = 0; distance <= 2 * TS_MAX_TAP_RADIUS; distance++) {
        double inner = ts_bell_weight(axis, distance - axis.pixel);
        double outer = ts_bell_weight(axis, distance + axis.pixel);
        double own = ts_bell_weight(axis, distance);
        int tap = ts_min(distance, radius);
        weights[0][tap] += own;
        weights[1][tap] += sigma * (inner - outer) / 2;
        weights[2][tap] += sigma * sigma * (inner - 2 * own + outer);
    }

    double total = ts_bell_total(axis);
    TsDerivatives taps = {{radius, true}, {radius, false}, {radius, true}};
    for (int k = -radius; k <= radius; k++) {
        taps.value.weights[radius + k] = (float)(weights[0][abs(k)] / total);
        taps.first.weights[radius + k] = (float)(weights[1][abs(k)] / (k < 0 ? -total : total));
        taps.second.weights[radius + k] = (float)(weights[2][abs(k)] / total);
    }
    return taps;
}

TsPlane ts_ridge(TsPlane height, double sigma)
{
    TsBell bell = ts_bell(height, sigma, sigma);
    height = ts_bell_descend(&bell, height, TS_NODES_FOR_DERIVATIVES);
    TsHessian taps = {derivatives_of(bell.x), derivatives_of(bell.y)};
    /* A ridge has creases, which would not survive expanding. */
    TsStage hessian = {TS_STAGE_HESSIAN, taps.x.value.radius, taps.y.value.radius,
                       .hessian = ts_table(height, &taps, sizeof taps),
                       .output_format = {TS_F32, bell.levels ? 3 : 1}};
    TsPlane result = ts_bell_ascend(&bell, ts_stage(height, hessian));
    TsStage ridge = {TS_STAGE_RIDGE, .output_format = {TS_F32, 1}};
    return bell.levels ? ts_stage(result, ridge) : result;
}
