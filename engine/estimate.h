/* How long jobs take: the back ends' own costs, corrected by what jobs really took. Thread-safe. */
#pragma once

#include "engine/context.h"
#include "engine/job.h"

int ts_job_threads(const TsContext *context, const TsJob *job);

/* A back end's uncorrected seconds for one worker. */
double ts_pass_seconds(const TsBackend *backend, const TsPass *pass, TsRect tile);

/* On back end number `backend` of the context, once that has started. */
double ts_job_seconds(TsContext *context, int backend, const TsJob *job);

/* What a cold device takes to start. */
double ts_start_seconds(TsContext *context, int backend);

/* Some tiles of this pass took `measured` seconds, for ts_pass_seconds of `estimated`. */
void ts_learn_pass(TsContext *context, const TsBackend *backend, const TsPass *pass,
                   double estimated, double measured);

void ts_learn_start(TsContext *context, int backend, double seconds);
