/* Keeps what a filter makes of the whole layer, for a preview's next pan or an effect's next chunk.
 */
#pragma once

#include <gegl.h>
#include <stdatomic.h>

#include "engine/job.h"

/* Starts as all zero. */
typedef struct {
    atomic_bool is_lent, is_stale;
    TsKeptGrids grids;
    /* What they were made with. */
    TsSettings settings;
    GeglRectangle extent;
    const Babl *format;
} TsMemo;

/* Grids that are empty, or were made with just these. NULL while another job has them. */
TsKeptGrids *ts_memo_borrow(TsMemo *memo, const TsSettings *settings, GeglRectangle extent,
                            const Babl *format);
void ts_memo_return(TsMemo *memo);

/* The source's pixels have changed. For any thread, at any time. */
void ts_memo_forget(TsMemo *memo);

void ts_memo_clear(TsMemo *memo);
