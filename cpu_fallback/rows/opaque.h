/* Where a layer is opaque, alpha drops out of every formula, and a quicker loop can do the work. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_row_is_opaque TS_PER_SET(ts_row_is_opaque)
#define ts_run_by_opacity TS_PER_SET(ts_run_by_opacity)

/* Runs a stage from the top of a tile until a row sees a pixel that is not opaque. */
typedef TsStatus TsOpaqueFunction(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                                  int *rows_done);

/* Whether all that a stage reads of input row y is opaque. */
bool ts_row_is_opaque(const TsStage *stage, const TsTile *tile, int y);

/* Gives `opaque` the rows that it takes, and `general` the rest. */
TsStatus ts_run_by_opacity(TsWorker *worker, const TsStage *stage, const TsTile *tile,
                           TsOpaqueFunction *opaque, TsStageFunction *general);
