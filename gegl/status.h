/* How the operations, which cannot return an error, are heard by the user and by the plug-in. */
#pragma once

#include "core/filter.h"

/* Probes: hidden operations that compute nothing, and whose one property is an integer about their
 * process. The names have the version, so that a plug-in never uses the module of another. */
#define TS_PROBE_ANSWER "answer"
/* How many runs have failed, which tells a filtered layer from one that was passed through. */
#define TS_FAILURES_PROBE "tessera-private:failures-" TESSERA_VERSION
/* 1 if there is a GPU that works. Asking starts it. */
#define TS_GPU_PROBE "tessera-private:gpu-" TESSERA_VERSION

/* In English, like the reason that follows it: the tessera command listens for these words. */
#define TS_CPU_TOOK_OVER "Tessera used the CPU instead of the GPU: %s"

/* False if another copy of the module has done so. */
bool ts_status_register(void);

void ts_status_count_failure(void);

void ts_status_say_unfiltered(const TsSettings *settings, const TsError *reason);
void ts_status_say_cpu_took_over(const TsError *reason);
