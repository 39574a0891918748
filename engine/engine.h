/* Runs a plan over a region of a layer: in tiles, on several threads, on the better back end. */
#pragma once

#include "core/backend.h"
#include "core/filter.h"

/* Where a layer's pixels are: in memory, or behind a function. */
typedef struct {
    TsView memory; /* used if `data` is set; covers the whole source, or the result's region */
    /* Copies `view->rect`, which lies inside the layer, into the view from a source, or out of it
     * to a result. Called from several threads at once. */
    void (*transfer)(void *context, const TsView *view);
    void *context;
    bool pinned; /* the memory is the GPU's staging memory already */
} TsPixels;

/* Calls work(index, count, data) on up to `most` threads, the caller's among them, and waits.
 * gegl_parallel_distribute has this shape. */
typedef void TsDistribute(int most, void (*work)(int index, int count, void *data), void *data);

typedef struct {
    const TsPlan *plan;
    TsRect region; /* of the layer, to compute */
    TsPixels source, result;
    TsBackendChoice backend;

    /* The rest is optional. */
    int threads;              /* 0: one for each core */
    TsDistribute *distribute; /* NULL: threads of the engine's own */
    /* Tiles start at this offset plus multiples of TS_TILE_QUANTUM, if they are that large. */
    int tile_origin_x, tile_origin_y;
    /* Called on the caller's thread. Returning false cancels the job. */
    bool (*progress)(void *context, double fraction);
    void *progress_context;

    /* For tests and benchmarks. */
    const TsBackend *exact_backend; /* instead of `backend`, and with no fallback */
    TsSize tile_size;
} TsJob;

enum { TS_TILE_QUANTUM = 128 };

typedef struct {
    const char *backend; /* "cpu" or "cuda": the one that finished the job */
    const char *device;
    TsError reason;  /* why the GPU did not, or why the job failed; else empty */
    bool tell_user;  /* the GPU was asked for or broke, and this reason is news */
    double start_ms; /* spent starting CUDA */
    double total_ms;
    size_t peak_bytes; /* of working memory */
} TsReport;

/* Thread-safe. Anything but TS_OK leaves the result's region partly written. */
TsStatus ts_engine_run(const TsJob *job, TsReport *report);

/* Roughly how many seconds ts_engine_run would take in this process now. Starts nothing. */
double ts_engine_estimate(const TsJob *job);

/* Whether there is a GPU that works, which the estimate takes on trust until it has started. */
bool ts_engine_start_gpu(void);

/* Appends a line to the file that TESSERA_LOG names, if any. */
void ts_engine_log(const char *filter, const char *route, const TsJob *job, const TsReport *report);
