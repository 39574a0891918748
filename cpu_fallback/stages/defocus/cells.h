/* What each cell holds of one slice, and of all that lies behind it. */
#pragma once

#include "cpu_fallback/stages/defocus/sheets.h"

#define ts_sum_cells TS_PER_SET(ts_sum_cells)

/* The sheets. The slice's share of the cell and its values are divided by its aperture's area. The
 * values of what is behind follow its own, if it sees them. */
enum { TS_CELL_RADIUS, TS_CELL_SHARE, TS_CELL_BEHIND, TS_CELL_VALUES };

/* Of a cell that holds nothing of the slice. */
#define TS_NO_RADIUS (-1.0f)

/* `row` has room for a row of the cells' pixels. */
void ts_sum_cells(const TsStage *stage, const TsSlice *slice, const TsSheets *values,
                  const TsView *codes, const TsSheets *cells, float *row);
