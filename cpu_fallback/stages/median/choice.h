/* Which of the median's methods is the quickest for a window. */
#pragma once

#include "core/stages/median.h"
#include "cpu_fallback/rows/simd.h"

#define ts_median_choose TS_PER_SET(ts_median_choose)

/* Those before TS_BY_PIVOTS take all channels at once. */
typedef enum {
    TS_BY_NETWORK,
    TS_BY_EXCHANGES,
    TS_BY_BISECTION,
    TS_BY_TRACKING,
    TS_BY_PIVOTS,
    TS_BY_HISTOGRAMS,
} TsMedianWay;

typedef struct {
    TsMedianWay way;
    double cost;
    TsSize patch; /* at most */
} TsMedianChoice;

TsMedianChoice ts_median_choose(TsMedian median, TsSample sample);
