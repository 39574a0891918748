/* Threads for hosts that bring none. */
#pragma once

#include "engine/engine.h"

enum { TS_MAX_THREADS = 256 };

TsDistribute ts_distribute;

/* The job's thread count, or the number of cores that this process may use. */
int ts_job_threads(const TsJob *job);
