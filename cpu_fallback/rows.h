/* How a stage reads rows as working values, and finishes its rows into the output. */
#pragma once

#include "core/backend.h"
#include "cpu_fallback/simd.h"

#define ts_load_row TS_PER_SET(ts_load_row)
#define ts_load_view TS_PER_SET(ts_load_view)
#define ts_finish_row TS_PER_SET(ts_finish_row)
#define ts_ring_rows TS_PER_SET(ts_ring_rows)
#define ts_ring_begin TS_PER_SET(ts_ring_begin)
#define ts_ring_row TS_PER_SET(ts_ring_row)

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

/* Writes `count` pixels from (x, y) of a U8, U16 or F32 view as interleaved working values. */
void ts_load_row(const TsStage *stage, const TsView *view, int x, int y, int count, float *out);

/* The same for any load. */
void ts_load_view(TsLoad load, const TsView *view, int x, int y, int count, float *out);

/* Finishes `count` pixels at (x, y) of the tile's output, and writes nothing else. `values` has the
 * stage's working channels (three for TS_GRADIENT_NORMAL). */
void ts_finish_row(const TsStage *stage, const TsTile *tile, int x, int y, int count,
                   const float *values);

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

/* The most recent rows of some columns of a stage's input, as working values. */
typedef struct {
    TsLoad load;
    TsView view;
    float *rows; /* NULL if the view holds working values already */
    size_t pitch;
    int size, next_y;
} TsRing;

/* Keeps `size` rows of `rect`, a part of the view. False if there is no memory. */
bool ts_ring_begin(TsRing *ring, TsWorker *worker, const TsStage *stage, const TsView *view,
                   TsRect rect, int size);

/* Row y, which is one of the last `size` up to the lowest one asked for so far. */
const float *ts_ring_row(TsRing *ring, int y);

/* Rows y to y + count - 1. */
void ts_ring_rows(TsRing *ring, int y, int count, const float **rows);
