/* The images of a running job: its sources and results, and the grids between its passes. */
#pragma once

#include "core/backend.h"
#include "engine/image.h"

/* Starts as all zero but for the first three members. */
typedef struct {
    const TsJob *job;
    const TsBackend *device; /* on which grids should stay; NULL for none */
    size_t device_bytes;     /* the most that they may take there */

    TsImage of_pass[TS_MAX_PASSES];
    int turns[TS_MAX_PASSES]; /* of their blocks, in their arenas */
    TsArena host;
    TsWorker keeper; /* has joined the device, if it has an arena */
} TsGrids;

/* Of an input, an output, or a grid that has been taken. */
TsImage ts_grids_image(const TsGrids *grids, const TsNode *node);

/* Takes memory for what a pass writes over this region. False if there is none. */
bool ts_grids_take(TsGrids *grids, int pass, TsRect region);

/* The pass has written all of its whole grid. */
void ts_grids_keep(TsGrids *grids, int pass);

void ts_grids_give_back(TsGrids *grids, int pass);

size_t ts_grids_bytes(const TsGrids *grids);

/* Whether any would be lost with the device. */
bool ts_grids_are_resident(const TsGrids *grids);

/* Gives back all that the job's caller does not keep. */
void ts_grids_end(TsGrids *grids);
