/* What the preview says in words: a pixel's values, a status line, and a notice on the picture. */
#pragma once

#include "ui/canvas.h"

/* What the canvas has in place of the true result. */
typedef enum { TS_SHOWN_TRUE, TS_SHOWN_STALE, TS_SHOWN_SKETCH, TS_SHOWN_NOTHING } TsShown;

typedef struct {
    GtkWidget *values, *status;
    TsCanvas *canvas;
} TsReadouts;

void ts_readouts_init(TsReadouts *readouts, TsCanvas *canvas);

/* Of the canvas's probe. */
void ts_readouts_show_values(const TsReadouts *readouts, const TsSubject *subject, TsShown shown);

/* Each of these replaces the others. */
void ts_readouts_show_progress(const TsReadouts *readouts, TsShown shown, double fraction);
void ts_readouts_show_report(const TsReadouts *readouts, const TsReport *report);
void ts_readouts_show_failure(const TsReadouts *readouts, const TsError *reason);
void ts_readouts_show_no_steps(const TsReadouts *readouts);
