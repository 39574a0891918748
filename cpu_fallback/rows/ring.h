/* The most recent rows of some columns of a stage's input, as working values. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_ring_rows TS_PER_SET(ts_ring_rows)
#define ts_ring_begin TS_PER_SET(ts_ring_begin)
#define ts_ring_row TS_PER_SET(ts_ring_row)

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
