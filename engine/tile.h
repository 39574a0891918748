/* One tile of one pass: its pixels are fetched, computed, and committed only if all went well. */
#pragma once

#include "engine/grids.h"

/* Adds the time that the back end took to `seconds`. The caller rewinds the worker's arena. */
TsStatus ts_tile_compute(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                         double *seconds);
