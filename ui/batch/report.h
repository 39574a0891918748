/* A batch as it runs: its progress with Cancel, the counts, and the files that failed or warned. */
#pragma once

#include "batch/batch.h"
#include "ui/widgets.h"

typedef struct TsReport TsReport;

TsReport *ts_report_new(void);

/* Destroying the widget frees the report. */
GtkWidget *ts_report_widget(const TsReport *report);

/* Clears it. Files are named from `folder` on. Both must last until the end. */
TsAudience ts_report_begin(TsReport *report, const TsBatch *batch, const char *folder);

/* Adds a line that is about no file. */
void ts_report_remark(TsReport *report, const char *text);

bool ts_report_has_files(const TsReport *report);

/* As its button does. Without a batch it does nothing. */
void ts_report_cancel(TsReport *report);

void ts_report_end(TsReport *report);
