/* Runs a plan over a region of a layer: in tiles, on several threads, on the best back end. */
#pragma once

#include "engine/context.h"
#include "engine/job.h"

/* Thread-safe. Anything but TS_OK leaves the results' region partly written. */
TsStatus ts_engine_run(TsContext *context, const TsJob *job, TsReport *report);

/* Roughly how many seconds ts_engine_run would take now. Starts nothing. */
double ts_engine_estimate(TsContext *context, const TsJob *job);
