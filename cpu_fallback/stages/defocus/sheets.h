/* Floats over one rectangle, with a sheet for each quantity. */
#pragma once

#include "cpu_fallback/rows/layout.h"

enum { TS_MOST_CHANNELS = 4 };

typedef struct {
    float *data;
    ptrdiff_t pitch, spacing; /* to the next row, and to the next sheet */
    TsRect rect;
} TsSheets;

static inline bool ts_sheets_take(TsSheets *sheets, TsWorker *worker, TsRect rect, int count)
{
    /* An odd number of rows, so that the sheets fall into different cache sets. */
    int rows = rect.height | 1;
    ptrdiff_t pitch = (ptrdiff_t)ts_row_pitch(rect.width);
    *sheets = (TsSheets){ts_take_rows(worker, rect.width, rows * count), pitch, pitch * rows, rect};
    return sheets->data != NULL;
}

static inline float *ts_sheet_at(const TsSheets *sheets, int sheet, int x, int y)
{
    return sheets->data + sheet * sheets->spacing + (y - sheets->rect.y) * sheets->pitch +
           (x - sheets->rect.x);
}
