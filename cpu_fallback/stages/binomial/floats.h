/* The binomial of F32 at radius 1. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_binomial_floats TS_PER_SET(ts_binomial_floats)

TsStageFunction ts_binomial_floats;
