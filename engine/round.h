/* A round: workers take tiles from a list until it is empty or one of them fails. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "engine/image.h"
#include "engine/tiling.h"

/* A job's progress, across all its rounds. */
typedef struct {
    pthread_t caller;
    double done;  /* by finished rounds */
    double shown; /* the most that the caller was told */
} TsProgress;

/* One pass over one region. */
typedef struct {
    const TsJob *job;
    const TsPass *pass;
    const TsImage *input, *source, *output;
    TsProgress *progress;
    double progress_per_pixel;
} TsPassWork;

typedef struct {
    TsStatus status;
    TsError error;
    size_t peak_bytes;
    int workers;
    double estimated_seconds, measured_seconds; /* of the tiles that were done */
} TsRoundResult;

/* Leaves in `tiles` those that were not committed. */
TsRoundResult ts_round_run(const TsPassWork *work, const TsBackend *backend, const TsTiling *tiling,
                           TsRects *tiles);
