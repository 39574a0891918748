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

/* `input` is what the pass reads: its format and, if it lies in memory, where. */
TsTiling ts_tiling_choose(const TsJob *job, const TsBackend *backend, const TsPass *pass,
                          const TsView *input, TsRect region, TsBudget budget);

/* Moves to a tiling that is likelier to fit. False when there is nothing left to try. */
bool ts_tiling_retreat(TsTiling *tiling);

typedef struct {
    TsRect *rects;
    size_t count;
} TsRects;

/* Parts a region into its rim and the rest, if that lets a pass read the rest where it lies
 * in memory, instead of copying every tile that touches the border. Returns the count of parts. */
enum { TS_MOST_PARTS = 5 };
size_t ts_tiling_part_rim(const TsBackend *backend, const TsPass *pass, const TsView *input,
                          TsRect region, TsRect *parts);

/* The caller frees `rects`, which is NULL if there was no memory for it. */
TsRects ts_tiling_cut(const TsTiling *tiling, TsRects areas);
