/* Canny's hysteresis, in linear time and no memory but the grid's own. */
#pragma once

#include "core/pixels.h"
#include "cpu_fallback/rows/simd.h"

#define ts_link_edges TS_PER_SET(ts_link_edges)

/* Makes an edge of every candidate that is 8-connected to one. Touches no byte outside the view. */
void ts_link_edges(const TsView *grid);
