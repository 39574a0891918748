/* How a pass is cut into tiles, and how the cut gives way when memory is short. */
#pragma once

#include "core/backend.h"
#include "engine/job.h"

typedef struct {
    size_t bytes;
    bool covers_halos; /* set by TESSERA_MEMORY_MB; the default budget leaves halos out */
} TsBudget;

/* With a cap of 0, TESSERA_MEMORY_MB or the default. */
TsBudget ts_memory_budget(size_t cap);

/* What a slab's grids should stay under. */
size_t ts_budget_for_grids(TsBudget budget);

/* What is left for tiles. */
TsBudget ts_budget_beside(TsBudget budget, size_t grid_bytes);

typedef struct {
    const TsJob *job;
    const TsBackend *backend;
    const TsPass *pass;
    TsView input; /* where the first plane that the pass reads lies, if in memory */
    TsRect region;
    int threads;
    TsBudget budget;
    bool resident; /* what it reads and writes is on the device, so there is no trip to overlap */
} TsTilingOrder;

typedef struct {
    TsSize tile, best_tile;
    TsSize least_tile; /* below this, halos would multiply the work without saving much memory */
    int origin_x, origin_y;
    int workers, enough_workers;
    size_t bytes; /* for all workers together */
    bool resident;
} TsTiling;

TsTiling ts_tiling_choose(const TsTilingOrder *order);

/* For the trip between a mirror and these pixels. The order needs no pass. */
TsTiling ts_tiling_for_trip(const TsTilingOrder *order, const TsPixels *pixels, TsFormat format);

/* Moves to a tiling that is likelier to fit. False when there is nothing left to try. */
bool ts_tiling_retreat(TsTiling *tiling);

typedef struct {
    TsRect *rects;
    size_t count;
} TsRects;

/* Parts a region into its rim and the rest, if that lets a pass read the rest where it lies
 * in memory, instead of copying every tile that touches the border. Returns the count of parts. */
enum { TS_MOST_PARTS = 5 };
size_t ts_tiling_part_rim(const TsTilingOrder *order, TsRect *parts);

/* The caller frees `rects`, which is NULL if there was no memory for it. */
TsRects ts_tiling_cut(const TsTiling *tiling, TsRects areas);
