/* The dialog: the editor, beside a preview and the choice of source and result. */
#pragma once

#include "recipes/task.h"
#include "ui/editor.h"
#include "ui/preview.h"

/* What the user asks for. */
typedef struct {
    TsSteps steps;
    TsSource source;
    TsResult result;
} TsWish;

/* How the user likes the window. Any numbers will do; a size of 0 is the usual one. */
typedef struct {
    int width, height;
    bool is_maximized;
    TsPreviewView view;
} TsHabits;

typedef struct {
    const TsSubject *subject;
    TsTarget target;
    bool is_fixed;                                         /* as in TsEditorSetup */
    TsSettings (*starting_values)(const TsFilter *filter); /* likewise */
} TsDialogSetup;

/* Starts from `wish` and `habits`, and leaves in them what the user made of them. Returns false if
 * the user cancels; otherwise the steps that are on can be applied. */
bool ts_dialog_run(const TsDialogSetup *setup, TsWish *wish, TsHabits *habits);
