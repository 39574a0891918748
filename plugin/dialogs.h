/* The dialogs are a module beside the plug-in, because GTK would take a fifth of a script's call
 * just to load. */
#pragma once

#include "ui/batch/dialog.h"
#include "ui/dialog.h"

typedef struct {
    __typeof__(ts_dialog_run) *run;
    __typeof__(ts_batch_dialog_run) *run_batch;
} TsDialogs;

/* They stay loaded. */
bool ts_dialogs_load(TsDialogs *dialogs, GError **error);
