/* What a caller asks of the engine, and what it hears back. */
#pragma once

#include "core/arena.h"
#include "core/filter.h"
#include "core/plan.h"

/* Where a layer's pixels are: in memory, or behind a function. */
typedef struct {
    TsView memory; /* used if `data` is set; covers the whole source, or the result's region */
    /* Copies `view->rect`, which lies inside the layer, into the view from a source, or out of it
     * to a result. Called from several threads at once. */
    void (*transfer)(void *context, const TsView *view);
    void *context;
    bool pinned; /* the memory is the GPU's staging memory already */
} TsPixels;

/* The whole grids of one plan on one source, kept from job to job. Starts as all zero. Its owner
 * clears it when either changes, and lends it to one job at a time. */
typedef struct {
    TsArena arena;
    TsView of_pass[TS_MAX_PASSES]; /* no data where there is none yet */
} TsKeptGrids;

static inline void ts_kept_grids_clear(TsKeptGrids *kept)
{
    ts_arena_rewind(&kept->arena, 0);
    ts_arena_trim(&kept->arena, NULL);
    *kept = (TsKeptGrids){0};
}

/* Calls work(index, count, data) on up to `most` threads, the caller's among them, and waits.
 * gegl_parallel_distribute has this shape. */
typedef void TsDistribute(int most, void (*work)(int index, int count, void *data), void *data);

typedef struct {
    const TsPlan *plan;
    TsRect region; /* of the layer, to compute */
    TsPixels sources[TS_MAX_INPUTS], results[TS_MAX_OUTPUTS];
    TsBackendChoice backend;

    /* The rest is optional. */
    TsKeptGrids *kept;
    int threads;              /* 0: the context's */
    TsDistribute *distribute; /* NULL: threads of the engine's own */
    /* Tiles start at this offset plus multiples of TS_TILE_QUANTUM, if they are that large. */
    int tile_origin_x, tile_origin_y;
    /* Called on the caller's thread. Returning false cancels the job. */
    bool (*progress)(void *context, double fraction);
    void *progress_context;
    TsSize tile_size; /* for tests */
} TsJob;

enum { TS_TILE_QUANTUM = 128 };

typedef struct {
    const char *backend; /* "cpu" or "cuda": the one that finished the job */
    const char *device;
    TsError reason;  /* why the GPU did not, or why the job failed; else empty */
    bool tell_user;  /* the GPU was asked for or broke, and this reason is news */
    double start_ms; /* spent starting CUDA */
    double total_ms;
    size_t peak_bytes;  /* of working memory */
    unsigned shortcuts; /* each TsShortcut that was taken anywhere */
    bool measured_noise;
    float noise_luma, noise_chroma; /* standard deviations, in working values */
} TsReport;
