/* The batch dialog: the editor, beside the files, the equal command and the report. */
#pragma once

#include "batch/batch.h"
#include "ui/steps.h"

typedef struct {
    /* The dialog changes it. It has the texts "folder", "output", "format" and "compression", none
     * of them NULL; the number "quality"; and the switches "recursive", "strict" and "force". */
    GObject *values;
    const TsSteps *steps;
    const TsSteps *applied; /* by the dialog with the preview, when it was last used */
    TsSettings (*starting_values)(const TsFilter *filter); /* as in TsEditorSetup */
    /* Called before each run, and at the end. */
    void (*remember)(GObject *values, const TsSteps *steps);
    /* It must turn the main context, and run one job without another GIMP. */
    bool (*run)(const TsBatch *batch, const TsAudience *audience, GError **error);
} TsBatchDialogSetup;

/* Until the user closes it. */
void ts_batch_dialog_run(const TsBatchDialogSetup *setup);
