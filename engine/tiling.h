/* How a pass is cut into tiles, and how the cut gives way when memory is short. */
#pragma once

#include "engine/engine.h"

typedef struct {
    size_t bytes;
    bool covers_halos; /* set by TESSERA_MEMORY_MB; the default budget leaves halos out */
} TsBudget;

TsBudget ts_memory_budget(void);

typedef struct {
    TsSize tile, best_tile;
    TsSize least_tile; /* below this, halos would multiply the work without saving much memory */
    int origin_x, origin_y;
    int workers, enough_workers;
    size_t bytes; /* for all workers together */
} TsTiling;

TsTiling ts_tiling_choose(const TsJob *job, const TsBackend *backend, const TsPass *pass,
                          TsRect region, TsBudget budget);

/* Moves to a tiling that is likelier to fit. False when there is nothing left to try. */
bool ts_tiling_retreat(TsTiling *tiling);

typedef struct {
    TsRect *rects;
    size_t count;
} TsRects;

/* The caller frees `rects`, which is NULL if there was no memory for it. */
TsRects ts_tiling_cut(const TsTiling *tiling, TsRects areas);
