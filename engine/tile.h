/* One tile of one pass: its pixels are fetched, computed, and stored if that went well. Each
 * function adds the time that the back end took to `seconds`. The caller rewinds the arena. */
#pragma once

#include "engine/grids.h"

TsStatus ts_tile_on_host(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                         double *seconds);

TsStatus ts_tile_on_device(TsWorker *worker, const TsGrids *grids, const TsPass *pass, TsRect tile,
                           double *seconds);

/* Copies part of an input to its mirror, or of an output from its mirror. */
TsStatus ts_tile_carry(TsWorker *worker, const TsGrids *grids, const TsNode *node, TsRect tile,
                       double *seconds);
