/* The narrow bilateral filter, as a sum of Gaussian blurs: see docs/methods/windows.md. */
#pragma once

#include "cpu_fallback/stages/bilateral/channels.h"

#define ts_levels_cost TS_PER_SET(ts_levels_cost)
#define ts_levels_new TS_PER_SET(ts_levels_new)
#define ts_levels_filter TS_PER_SET(ts_levels_filter)

enum { TS_LEVELS_ROWS = 48 };

typedef struct TsLevels TsLevels;

/* On a typical photograph, in the units of a method's cost. Infinite for a wide window. */
double ts_levels_cost(const TsBilateral *filter);

/* In the worker's arena; NULL if there is no memory. */
TsLevels *ts_levels_new(TsWorker *worker, const TsBilateral *filter, TsSample sample);

/* Filters a channel of up to TS_LEVELS_ROWS rows. A pixel that the levels do not serve gives NaN.
 */
void ts_levels_filter(TsLevels *levels, const TsChannelRows *pixels, int channel, TsRect band,
                      const TsChannelRows *results);
