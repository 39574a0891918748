/* The binomial of any sample type, in doubles. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_binomial_wide TS_PER_SET(ts_binomial_wide)

TsStageFunction ts_binomial_wide;
