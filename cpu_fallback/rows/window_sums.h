/* Sums over a sliding rectangle, in double precision, row by row, at a cost that does not grow with
 * the rectangle. A huge value or a NaN stays in its own windows. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_window_sums_begin TS_PER_SET(ts_window_sums_begin)
#define ts_window_sums_next TS_PER_SET(ts_window_sums_next)
#define ts_window_tile TS_PER_SET(ts_window_tile)

/* A row of terms, or of sums, is `planes` runs of interleaved pixels, `pitch` doubles apart. */
typedef struct TsWindowSums {
    TsRect output;
    int radius_x, radius_y;
    int channels, planes;
    /* Writes row y of the output grown by the radii. The row lies in the window of the
     * next row of sums, or just above it. */
    void (*terms)(const struct TsWindowSums *sums, int y, double *row);
    void *context;
    bool bounded; /* all terms are at most about 1, so subtracting one leaves no trace that matters
                   */

    /* ts_window_sums_begin fills in the rest. */
    size_t pitch;
    int block_rows, core_blocks;
    int rows_done;
    double *heads, *blocks, *row, *suffixes;
} TsWindowSums;

/* False if there is no memory. */
bool ts_window_sums_begin(TsWindowSums *sums, TsWorker *worker);

/* The sums of the output's next row, from the top. They last until the next call. */
const double *ts_window_sums_next(TsWindowSums *sums);

/* A tile large enough that its halo costs little. */
TsSize ts_window_tile(const TsStage *stage);

/* Asks the worker every so often, after row y of `rect`. */
static inline bool ts_keep_going_after(TsWorker *worker, TsRect rect, int y)
{
    int rows = y + 1 - rect.y;
    return rows % 32 != 0 || worker->keep_going(worker, (double)rows / rect.height);
}
