/* For samples deeper than 8 bits: writes a patch's output from its picks. */
#pragma once

#include "cpu_fallback/stages/median/ranking.h"

#define ts_median_resolve TS_PER_SET(ts_median_resolve)

TsStatus ts_median_resolve(const TsPatch *patch, const TsRanking *ranking);
