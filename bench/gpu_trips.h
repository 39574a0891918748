/* Times with transfers, by the wall clock. Both functions print theirs, and are false on failure.
 */
#pragma once

#include "engine/engine.h"

/* A job whose kernels are `slow` runs once more, to find its longest launch. */
bool gpu_time_trips(TsContext *context, const TsJob *job, bool slow);

/* The floor: so many pinned bytes going up while as many come down. */
bool gpu_time_link(TsWorker *worker, size_t bytes);
