#include "cpu_fallback/stages/median/choice.h"

#include "cpu_fallback/stages/median/bisection.h"
#include "cpu_fallback/stages/median/exchanges.h"
#include "cpu_fallback/stages/median/pivots.h"
#include "cpu_fallback/stages/median/tracking.h"

/* Tracking starts anew at the top of each patch. */
static const TsSize flat_patch = {256, 32}, tall_patch = {256, 128};

/* The circle of radius 1 is one too. */
static bool is_small_square(TsMedian median)
{
    return median.radius >= 1 && median.radius <= (median.circle ? 1 : TS_MAX_NETWORK_RADIUS);
}

/* For a square of bytes, histograms need no sorting and are quicker than pivots. */
static TsMedianChoice by_channels(TsMedian median, TsSample sample)
{
    if (median.circle || sample != TS_U8) {
        int side = ts_median_pivot_patch_side(median.radius);
        return (TsMedianChoice){TS_BY_PIVOTS, 40 + 0.3 * median.radius, {side, side}};
    }
    int side = ts_median_patch_side(median, sample);
    return (TsMedianChoice){TS_BY_HISTOGRAMS, 15 + 0.1 * median.radius, {side, side}};
}

TsMedianChoice ts_median_choose(TsMedian median, TsSample sample)
{
    if (is_small_square(median)) {
        double cost = (ts_median_has_network(median) ? 0.2 : 0.4) * median.radius * median.radius;
        return (TsMedianChoice){TS_BY_NETWORK, cost, flat_patch};
    }
    const TsMedianChoice others[] = {
        {TS_BY_EXCHANGES, ts_median_exchanges_cost(median, sample), flat_patch},
        {TS_BY_BISECTION, ts_median_bisection_cost(median, sample), flat_patch},
        {TS_BY_TRACKING, ts_median_tracking_cost(median, sample), tall_patch},
    };
    TsMedianChoice best = by_channels(median, sample);
    for (size_t index = 0; index < sizeof others / sizeof *others; index++)
        best = others[index].cost < best.cost ? others[index] : best;
    return best;
}
