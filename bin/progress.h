/* What the user sees of a batch, all on standard error: a status line if that is a terminal, a line
 * for each bad file, and the counts. */
#pragma once

#include "bin/console.h"

typedef struct {
    const TsBatch *batch;
    guint done;
    int counts[TS_FILE_OUTCOMES];
} TsProgress;

TsProgress ts_progress_begin(const TsBatch *batch);

/* Its context is the TsProgress. */
TsListener ts_progress_listen;

/* `failure`, if not NULL, is why the run broke off. */
void ts_progress_end(const TsProgress *progress, const GError *failure);
