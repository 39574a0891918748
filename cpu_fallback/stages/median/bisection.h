/* Any percentile of a middling window of any shape, found a bit at a time. */
#pragma once

#include "cpu_fallback/stages/median/keys.h"

#define ts_median_bisection_cost TS_PER_SET(ts_median_bisection_cost)
#define ts_median_by_bisection TS_PER_SET(ts_median_by_bisection)

/* In the units of a method's cost. Infinite for samples of over 16 bits. */
double ts_median_bisection_cost(TsMedian median, TsSample sample);

/* Filters all channels. */
void ts_median_by_bisection(const TsPatch *patch, const TsKeys *keys);
