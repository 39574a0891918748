/* Where a layer is opaque, alpha drops out of every formula, and integers can do the work. */
#pragma once

#include "cpu_fallback/stages.h"

#define ts_row_is_opaque TS_PER_SET(ts_row_is_opaque)
#define ts_run_by_opacity TS_PER_SET(ts_run_by_opacity)

/* A row of the output, to be written a vector at a time. */
typedef struct {
    uint8_t *data;
    ptrdiff_t bytes, stride;
    bool streams;
} TsOutputRow;

static inline TsOutputRow ts_output_row(const TsTile *tile, int y)
{
    uint8_t *data = ts_view_at(&tile->output, tile->output.rect.x, y);
    return (TsOutputRow){data, (ptrdiff_t)ts_view_row_bytes(&tile->output), tile->output.stride,
                         tile->output_outgrows_caches && (uintptr_t)data % 16 == 0};
}

static inline void ts_output_write(TsOutputRow row, ptrdiff_t at, TsFloats vector)
{
    if (row.streams && at + TS_VECTOR_BYTES <= row.bytes) {
        ts_stream(row.data + at, vector);
    } else {
        __builtin_prefetch(row.data + at + row.stride);
        ts_store_some(row.data + at, vector, row.bytes - at);
    }
}

/* Runs a stage from the top of a tile until a row sees a pixel that is not opaque. */
typedef TsStatus TsOpaqueFunction(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                                  int *rows_done);

/* Whether all that a stage reads of input row y is opaque.  */
bool ts_row_is_opaque(const TsStage *stage, const TsTile *tile, int y);

/* Gives `opaque` the rows that it takes, and `general` the rest. */
TsStatus ts_run_by_opacity(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                           TsOpaqueFunction *opaque, TsStageFunction *general);
