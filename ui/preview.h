/* The canvas with its controls and readouts, kept up to date by another thread. */
#pragma once

#include "core/filter.h"
#include "ui/subject.h"
#include "ui/widgets.h"

typedef struct TsPreview TsPreview;

/* What is worth remembering of how the user looks. */
typedef struct {
    double zoom; /* 0 fits the whole layer */
    bool is_split;
    double divider; /* as a share of the width */
} TsPreviewView;

/* Borrows the subject until ts_preview_free. `focused` hears of a click where the last map among
 * the steps has a depth. */
TsPreview *ts_preview_new(const TsSubject *subject, TsListener focused);
double ts_preview_clicked_depth(const TsPreview *preview);
GtkWidget *ts_preview_widget(const TsPreview *preview);

/* Shows what the steps, of which there may be none, make of the subject or of the visible image.
 * Copies the settings; if they are invalid, the status line says why. */
void ts_preview_show(TsPreview *preview, const TsSettings *steps, int count, bool of_visible);

TsPreviewView ts_preview_get_view(const TsPreview *preview);
/* Takes any numbers. */
void ts_preview_set_view(TsPreview *preview, TsPreviewView view);

/* Waits for the other thread to let go of the subject, and destroys the widget. */
void ts_preview_free(TsPreview *preview);
