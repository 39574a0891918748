/* Threads for hosts that bring none. */
#pragma once

#include "engine/job.h"

enum { TS_MAX_THREADS = 256 };

TsDistribute ts_distribute;
