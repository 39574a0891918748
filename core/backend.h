/* What the engine asks of a back end: to run a pass on one tile. */
#pragma once

#include "core/arena.h"
#include "core/error.h"
#include "core/plan.h"

/* One thread's share of a job. */
typedef struct TsWorker {
    TsArena *arena;
    void *state;   /* the back end's own */
    TsError error; /* why it returned TS_FAILED */
    /* A stage that takes long calls this, several times a second, with the share of its tile that
     * is done, and returns TS_CANCELLED if the answer is false. Never NULL. */
    bool (*keep_going)(struct TsWorker *worker, double fraction);
} TsWorker;

typedef struct {
    int width, height;
} TsSize;

/* Larger views go through the heap: pinning them takes longer than it could ever save. */
enum { TS_LARGEST_STAGING = 8 << 20 };

/* All functions are thread-safe, given a worker each. */
typedef struct {
    const char *name;           /* "cpu" or "cuda" */
    const char *device;         /* "AVX2", "NVIDIA H100 80GB HBM3" */
    const TsAllocator *staging; /* host memory that `run` reads and writes fastest */
    int most_workers;
    int enough_workers; /* if not 0: short of memory, go down to this many before tiles shrink */

    /* The tile that runs best if memory allows. */
    TsSize (*tile_size)(const TsPass *pass, TsFormat input);
    /* If not NULL: about how much memory such a tile takes, so that the first try fits. */
    size_t (*tile_bytes)(const TsPass *pass, TsFormat input, TsSize tile);
    /* Seconds that one worker needs for a tile, roughly: the engine calibrates it as it goes. */
    double (*estimate)(const TsPass *pass, TsFormat input, TsRect output);

    /* Gives the worker its arena and state. `leave` follows if this succeeded. */
    TsStatus (*join)(TsWorker *worker);
    /* The tile is in host memory. Its output is complete on return, or undefined on failure. */
    TsStatus (*run)(TsWorker *worker, const TsPass *pass, const TsTile *tile);
    void (*leave)(TsWorker *worker);
} TsBackend;

typedef TsStatus TsStageFunction(TsWorker *worker, const TsStage *stage, const TsTile *tile);

/* Takes memory for `view->rect` in `view->format`, with TS_ROW_SLACK around its rows. Pixel
 * column `aligned_x` starts on a 64-byte boundary in every row. */
bool ts_view_allocate(TsView *view, TsArena *arena, const TsAllocator *allocator, int aligned_x);

/* Runs a pass's stages in turn, with the planes between them taken from `planes`. What a stage
 * takes from the arena is given back after it. */
TsStatus ts_pass_run(TsWorker *worker, const TsPass *pass, const TsTile *tile,
                     const TsAllocator *planes, TsStageFunction *run_stage);
