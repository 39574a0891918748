/* The least keys in sliding windows, along rows and down columns, at a cost that hardly grows with
 * their length. Rows are read and written in whole vectors. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_least_across TS_PER_SET(ts_least_across)
#define ts_columns_begin TS_PER_SET(ts_columns_begin)
#define ts_columns_next_row TS_PER_SET(ts_columns_next_row)
#define ts_columns_slide TS_PER_SET(ts_columns_slide)

/* For each of the first `width` pixels, the least of `length` from there on, which is 2 or more.
 * It overwrites the row, which may be `least` too. */
void ts_least_across(uint8_t *row, TsFormat format, int width, int length, uint8_t *least);

/* Windows of `length` rows, which arrive one at a time. */
typedef struct {
    TsSample sample;
    ptrdiff_t bytes, pitch; /* of a row */
    int length, arrived;
    uint8_t *ring;
    uint8_t *rest; /* the least of the window's rows after its first chunk */
} TsColumns;

/* False if there is no memory. */
bool ts_columns_begin(TsColumns *columns, TsWorker *worker, TsFormat format, int width, int length);

/* Where the caller puts the next row, before sliding. */
uint8_t *ts_columns_next_row(const TsColumns *columns);

/* Takes that row in. If it completes a window, writes the window's least and returns true. */
bool ts_columns_slide(TsColumns *columns, uint8_t *least);
