/* One tile of one pass: its pixels are fetched, computed, and committed only if all went well. */
#pragma once

#include "engine/grids.h"

/* Adds the time that the back end took to `seconds`. The caller rewinds the worker's arena. */
TsStatus ts_tile_compute(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                         double *seconds);

/* Leaves in the worker's arena the staging memory that such a tile would take. Pinning is slow, so
 * it had better not begin with a small tile's. */
void ts_tile_reserve(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect largest);
