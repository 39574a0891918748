/* Any percentile of a middling window of bytes, found from the result above it. */
#pragma once

#include "cpu_fallback/stages/median/keys.h"

#define ts_median_tracking_cost TS_PER_SET(ts_median_tracking_cost)
#define ts_median_by_tracking TS_PER_SET(ts_median_by_tracking)

/* In the units of a method's cost, on a photograph. Infinite for deeper samples. */
double ts_median_tracking_cost(TsMedian median, TsSample sample);

/* Filters all channels. */
void ts_median_by_tracking(const TsPatch *patch, const TsKeys *keys);
