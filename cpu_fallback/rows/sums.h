/* Weighted sums of rows: the inner loop of every linear stage. Along a row, the "rows" are the same
 * one, shifted by a pixel each. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_sum_rows TS_PER_SET(ts_sum_rows)
#define ts_sum_taps TS_PER_SET(ts_sum_taps)

/* Enough independent sums to keep the multipliers busy, within TS_SPARE_FLOATS. */
enum { TS_SUM_VECTORS = TS_LANES == 16 ? 4 : 8, TS_SUM_BLOCK = TS_SUM_VECTORS * TS_LANES };

/* out[i] is the sum of weights[k] rows[k][i]. Reads and writes whole blocks. */
void ts_sum_rows(const float *const *rows, const float *weights, int row_count, int count,
                 float *out);

/* The same for 2 radius + 1 rows, with half the multiplications if the taps are symmetric. */
void ts_sum_taps(const float *const *rows, const TsTaps *taps, int count, float *out);
