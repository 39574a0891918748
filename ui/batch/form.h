/* The batch dialog's controls for its files: which are read, and how they are written. */
#pragma once

#include "ui/widgets.h"

/* They show and change `values`, which is as in TsBatchDialogSetup. */
GtkWidget *ts_form_new(GObject *values, GtkWindow *window);
