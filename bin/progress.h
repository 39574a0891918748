/* What the user sees of a batch, all on standard error: a status line if that is a terminal, a line
 * for each warning and each bad file, and the counts. */
#pragma once

#include "batch/batch.h"

typedef struct {
    const TsBatch *batch;
    guint done;
    guint first_undone;
    int counts[TS_FILE_OUTCOMES];
} TsProgress;

TsAudience ts_progress_begin(TsProgress *progress, const TsBatch *batch);

/* `failure`, if not NULL, is why the run broke off. */
void ts_progress_end(const TsProgress *progress, const GError *failure);

/* In place of a run: lists the files on standard output. */
void ts_progress_foretell(const TsBatch *batch);
