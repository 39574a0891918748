/* How the operations, which cannot return an error, are heard by the user. */
#pragma once

#include "core/filter.h"

/* In English, like the reason that follows it: the tessera command listens for these words. */
#define TS_CPU_TOOK_OVER "Tessera used the CPU instead of the GPU: %s"

void ts_status_say_unfiltered(const TsSettings *settings, const TsError *reason);
void ts_status_say_cpu_took_over(const TsError *reason);
