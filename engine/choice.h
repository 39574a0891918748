/* Which of a context's back ends takes a job. All of this is thread-safe. */
#pragma once

#include "engine/context.h"
#include "engine/job.h"

/* Whether the job, or else TESSERA_BACKEND, names a device. */
bool ts_job_asks_for_device(const TsJob *job);

typedef struct {
    int backend;
    double seconds; /* roughly, with any start */
} TsChoiceOfBackend;

/* What the job would take now. Starts nothing, and takes a cold device on trust. */
TsChoiceOfBackend ts_backend_foresee(TsContext *context, const TsJob *job);

/* Starts a device if that is worth it. Fills in the report's start time and reason. */
const TsBackend *ts_backend_choose(TsContext *context, const TsJob *job, TsReport *report);

/* Starts a device in the background once the jobs so far would have gained enough from it. */
void ts_backend_warm_up_if_due(TsContext *context);
