/* Any percentile of a small window of any shape, by sorting it. */
#pragma once

#include "core/stages/median.h"
#include "cpu_fallback/rows/simd.h"

#define ts_median_exchanges_cost TS_PER_SET(ts_median_exchanges_cost)
#define ts_median_by_exchanges TS_PER_SET(ts_median_by_exchanges)

/* In the units of a method's cost. Infinite for a window that is too large. */
double ts_median_exchanges_cost(TsMedian median, TsSample sample);

/* Filters all channels. */
void ts_median_by_exchanges(TsMedian median, const TsView *input, const TsView *output);
