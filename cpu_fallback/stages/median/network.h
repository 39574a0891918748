/* The median of small squares, by a selection network. */
#pragma once

#include "core/pixels.h"
#include "cpu_fallback/rows/simd.h"

#define ts_median_by_network TS_PER_SET(ts_median_by_network)

/* Filters all channels, or returns false if a network cannot serve these pixels. */
bool ts_median_by_network(int radius, const TsView *input, const TsView *output);
