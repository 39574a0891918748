/* The canvas with its buttons and status line, kept up to date by another thread. */
#pragma once

#include "core/filter.h"
#include "ui/subject.h"
#include "ui/widgets.h"

typedef struct TsPreview TsPreview;

/* Borrows the subject until ts_preview_free. `focused` hears of a click where a map has a depth. */
TsPreview *ts_preview_new(const TsSubject *subject, TsListener focused);
double ts_preview_clicked_depth(const TsPreview *preview);
GtkWidget *ts_preview_widget(const TsPreview *preview);

/* Returns at once, with a copy of the settings. If they are invalid, the status line says why. */
void ts_preview_show(TsPreview *preview, const TsSettings *settings);

/* Waits for the other thread to let go of the subject, and destroys the widget. */
void ts_preview_free(TsPreview *preview);
