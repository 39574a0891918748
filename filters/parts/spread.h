/* Puts a TS_STAGE_SPREAD together, from its first level to its last. */
#pragma once

#include "core/graph.h"

enum { TS_MAX_SPREAD_TAPS = 6000 };

typedef struct {
    int16_t x, y;
    float weight;
} TsSpreadTap;

/* Starts as all zero, but for `spread.halved`. Until it is finished its levels count taps. */
typedef struct {
    TsSpread spread;
    TsSpreadTap taps[TS_MAX_SPREAD_TAPS];
    int tap_count;
    bool overflowed;
} TsSpreadDraft;

void ts_spread_begin_level(TsSpreadDraft *draft, bool binned);

/* The level adds the input at this offset. A weight that is next to nothing is left out. */
void ts_spread_take(TsSpreadDraft *draft, int x, int y, double weight);

/* The same of the level before, in nodes. These come last. */
void ts_spread_carry(TsSpreadDraft *draft, int x, int y, double weight);

/* The plane correlated with the last level, scaled to sum to 1. */
TsPlane ts_spread(TsPlane plane, TsSpreadDraft *draft);
