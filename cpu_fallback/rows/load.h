/* From stored pixels to working values. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_load_row TS_PER_SET(ts_load_row)

/* Writes `count` pixels from (x, y) of a U8, U16 or F32 view as interleaved working values. */
void ts_load_row(TsLoad load, const TsView *view, int x, int y, int count, float *out);
