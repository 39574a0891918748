/* The median without histograms. */
#pragma once

#include "cpu_fallback/stages/median/patch.h"

#define ts_median_by_pivots TS_PER_SET(ts_median_by_pivots)

/* A smaller patch has fewer samples between one window's result and the next one's. The largest has
 * a 16-bit code for each chunk of its samples. */
static inline int ts_median_pivot_patch_side(int radius)
{
    return ts_min(ts_max(96, 3 * radius), 1440 - 2 * radius);
}

/* Filters the patch's channel, unless the results jump about so that histograms would be quicker.
 */
TsStatus ts_median_by_pivots(const TsPatch *patch, bool *finished);
