/* Runs one pass of a job to its end: in smaller tiles if memory is short, on the CPU if need be. */
#pragma once

#include "engine/context.h"
#include "engine/slabs.h"
#include "engine/workers.h"

typedef struct {
    TsContext *context;
    const TsJob *job;
    const TsBackend *backend;
    TsBudget budget;
    TsSlabs slabs; /* of the goal in hand */
    TsGrids grids;
    TsProgress progress;
    TsReport *report;
    bool device_gave_up;
    bool starts_over; /* on the CPU */
} TsRunningJob;

/* Of the tiles that a pass's first back end did. */
typedef struct {
    const TsBackend *backend;
    double estimated, measured;
} TsSeconds;

const TsBackend *ts_backend_for(const TsRunningJob *running, const TsPass *pass);

/* Both add to `seconds`. */
TsStatus ts_run_pass(TsRunningJob *running, const TsPassWork *work, TsRect region,
                     TsSeconds *seconds);

/* Fills an input's mirror, or an output from its mirror. */
TsStatus ts_run_trip(TsRunningJob *running, const TsNode *mirrored, TsSeconds *seconds);
