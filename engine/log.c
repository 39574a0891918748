#include "engine/log.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/backend.h"

/* Whole microseconds, because %f would follow the locale. */
#define MILLISECONDS "%lld.%03lld"

void ts_engine_log(const char *filter, const char *route, const TsJob *job, const TsReport *report)
{
    const char *path = getenv("TESSERA_LOG");
    FILE *log = path && *path ? fopen(path, "a") : NULL;
    if (!log)
        return;
    long long start = (long long)(1e3 * report->start_ms),
              total = (long long)(1e3 * report->total_ms);
    /* The line fits stdio's buffer, so it is one append and processes never interleave. */
    fprintf(log,
            "filter=%s route=%s backend=%s device=\"%s\" reason=\"%s\" width=%d height=%d "
            "reused=%d start_ms=" MILLISECONDS " total_ms=" MILLISECONDS " peak_mb=%zu\n",
            filter, route, report->backend, report->device, report->reason.message,
            job->region.width, job->region.height, (report->shortcuts & TS_SHORTCUT_KEPT) != 0,
            start / 1000, start % 1000, total / 1000, total % 1000, report->peak_bytes >> 20);
    fclose(log);
}
