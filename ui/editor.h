/* The column of controls: the steps, the choice of a filter, its page, and the presets. */
#pragma once

#include "ui/page.h"
#include "ui/steps.h"

typedef struct TsEditor TsEditor;

typedef struct {
    GtkWindow *window;   /* which gets the editor's keys */
    TsMaterial material; /* all zero for files: then a map is a file's name */
    const TsSteps *steps;
    bool is_fixed; /* to the one step and its filter */
    /* What a filter starts with, which needs ts_settings_clear. NULL for its defaults. */
    TsSettings (*starting_values)(const TsFilter *filter);
    TsListener changed; /* is first called after ts_editor_new has returned */
} TsEditorSetup;

/* Copies the steps. */
TsEditor *ts_editor_new(const TsEditorSetup *setup);

/* Destroying the widget frees the editor. It has a fixed width, and scrolls if it lacks height. */
GtkWidget *ts_editor_widget(const TsEditor *editor);

/* Unchecked. They last until the next change. */
const TsSteps *ts_editor_steps(const TsEditor *editor);

/* Whether the steps that are on can be applied. If not, the editor shows why. */
bool ts_editor_is_complete(const TsEditor *editor);

void ts_editor_set_step(TsEditor *editor, int index, const TsSettings *settings);

/* Copies the steps. Ctrl+Z brings the old ones back. */
void ts_editor_replace(TsEditor *editor, const TsSteps *steps);

/* Returns the current step to its filter's defaults. */
void ts_editor_reset(TsEditor *editor);

/* Says under the controls what keeps the steps from being applied, until the next change. Their
 * own fault comes before `obstacle`, which may be NULL. */
void ts_editor_explain(TsEditor *editor, const char *obstacle);
