/* Workers take tiles from a queue until it is empty or one of them fails. */
#pragma once

#include "engine/grids.h"
#include "engine/tiling.h"
#include "platform/platform.h"

/* A job's progress, across all its passes. */
typedef struct {
    uintptr_t caller;
    double done;  /* by queues that have ended */
    double shown; /* the most that the caller was told */
} TsProgress;

/* One pass over one region; or, without a pass, the trip between a mirror and the host. */
typedef struct {
    const TsGrids *grids;
    const TsPass *pass;
    const TsNode *mirrored;
    TsProgress *progress;
    double progress_per_pixel;
} TsPassWork;

typedef struct {
    TsStatus status;
    TsError error;
    size_t peak_bytes;
    unsigned shortcuts;
    int workers;
    double estimated_seconds, measured_seconds; /* of the tiles that were done */
} TsOutcome;

/* Leaves in `tiles` those that were not committed. */
TsOutcome ts_workers_run(const TsPassWork *work, const TsBackend *backend, const TsTiling *tiling,
                         TsRects *tiles);
