#pragma once

#include "core/stages/median.h"
#include "cpu_fallback/rows/simd.h"

#define ts_median_restore_near TS_PER_SET(ts_median_restore_near)

/* Puts the input's samples back wherever they are within the threshold of the output's. */
void ts_median_restore_near(TsMedian median, const TsView *input, const TsView *output);
