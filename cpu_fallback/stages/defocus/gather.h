/* One slice out of focus: what falls on each cell from those around it. */
#pragma once

#include "cpu_fallback/stages/defocus/sheets.h"

#define ts_gather_slice TS_PER_SET(ts_gather_slice)

/* The sheets: how much of its light falls here, and how much it hides of what is behind. Then its
 * values, times that opacity, and likewise the guess at what is behind, if it sees that. */
enum { TS_VEIL_LIGHT, TS_VEIL_OPACITY, TS_VEIL_VALUES };

/* `cells` reaches beyond `veil` as far as the slice does. */
void ts_gather_slice(const TsStage *stage, const TsSlice *slice, const TsSheets *cells,
                     const TsSheets *veil);
