/* Fills in a patch's picks from its codes, for round windows. */
#pragma once

#include "cpu_fallback/stages/median/patch.h"

#define ts_median_pick_circle TS_PER_SET(ts_median_pick_circle)

TsStatus ts_median_pick_circle(const TsPatch *patch);
