/* Fills in a patch's picks from its codes, for square windows. */
#pragma once

#include "cpu_fallback/stages/median/patch.h"

#define ts_median_pick_square TS_PER_SET(ts_median_pick_square)

TsStatus ts_median_pick_square(const TsPatch *patch);
