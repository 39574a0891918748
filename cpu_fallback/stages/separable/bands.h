/* The faster way of TS_STAGE_SEPARABLE for many symmetric taps. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_separable_in_bands TS_PER_SET(ts_separable_in_bands)

TsStageFunction ts_separable_in_bands;
