/* Any percentile of small squares, also where some samples do not count. */
#pragma once

#include "core/stages/median.h"
#include "cpu_fallback/rows/simd.h"

#define ts_median_of_any_rank TS_PER_SET(ts_median_of_any_rank)

/* Filters all channels, or returns false if the samples are 32-bit integers or doubles. */
bool ts_median_of_any_rank(TsMedian median, const TsView *input, const TsView *output);
