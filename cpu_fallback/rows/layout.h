/* Rows of working values in a worker's memory. */
#pragma once

#include "core/backend.h"
#include "cpu_fallback/rows/simd.h"

/* Loops run in whole vectors or blocks, so a row of floats has this many to spare at its end. */
enum { TS_SPARE_FLOATS = TS_ROW_SLACK / sizeof(float) };

/* Floats from one row to the next, for rows of `count`: aligned, with the spare ones, and an odd
 * number of cache lines, so that a column spreads over all cache sets. */
static inline size_t ts_row_pitch(int count)
{
    return ts_round_up((size_t)count + TS_SPARE_FLOATS, 32) + 16;
}

/* `rows` rows, ts_row_pitch(count) apart; NULL if there is no memory. */
static inline float *ts_take_rows(TsWorker *worker, int count, int rows)
{
    return ts_arena_take(worker->arena, &ts_heap, ts_row_pitch(count) * rows * sizeof(float));
}
