/* The images of a running job: its sources and results, their mirrors, and its grids. */
#pragma once

#include "core/backend.h"
#include "engine/image.h"

typedef struct {
    TsImage image; /* resident, if there is one */
    int turn;      /* of its block, in the keeper's arena */
} TsMirror;

/* Starts as all zero but for the first two members. */
typedef struct {
    const TsJob *job;
    const TsBackend *device; /* on which grids should stay; NULL for none */

    size_t device_bytes; /* the most that they and the mirrors may take there */
    TsImage of_pass[TS_MAX_PASSES];
    int turns[TS_MAX_PASSES]; /* of their blocks, in their arenas */
    TsMirror sources[TS_MAX_INPUTS], results[TS_MAX_OUTPUTS];
    TsArena host;
    TsWorker keeper; /* has joined the device, if it has an arena */
} TsGrids;

/* Of an input, an output, or a grid that has been taken. */
TsImage ts_grids_image(const TsGrids *grids, const TsNode *node);

/* The same, or its mirror if it has one. */
TsImage ts_grids_image_on_device(const TsGrids *grids, const TsNode *node);

/* Of the device's memory. */
size_t ts_grids_spare_bytes(TsGrids *grids);

/* Gives an input or an output a new, unfilled mirror. False, and it has none, if the rectangle is
 * empty or there is no room. */
bool ts_grids_mirror(TsGrids *grids, const TsNode *node, TsRect rect);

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
