/* From a stage's values to its output. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_store_row TS_PER_SET(ts_store_row)

/* Takes `count` pixels of the stage's channels through its store to (x, y) of the tile's output,
 * and writes nothing else. */
void ts_store_row(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                  const float *values);

/* A row of the output, to be written a vector at a time. */
typedef struct {
    uint8_t *data;
    ptrdiff_t bytes, stride;
    bool streams;
} TsOutputRow;

static inline TsOutputRow ts_output_row(TsWorker *worker, const TsTile *tile, int y)
{
    uint8_t *data = ts_view_at(&tile->output, tile->output.rect.x, y);
    bool streams = tile->output_outgrows_caches && (uintptr_t)data % 16 == 0;
    worker->shortcuts |= streams ? TS_SHORTCUT_STREAMED : 0;
    return (TsOutputRow){data, (ptrdiff_t)ts_view_row_bytes(&tile->output), tile->output.stride,
                         streams};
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
