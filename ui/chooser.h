/* Chooses a family, then one of its filters. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

typedef struct TsChooser TsChooser;

/* Offers the filters of `settings`, which it borrows, and starts at the one with index `first`. */
TsChooser *ts_chooser_new(const TsSettings *settings, int count, int first, GtkSizeGroup *labels,
                          TsListener changed);

/* Destroying the widget frees the chooser. */
GtkWidget *ts_chooser_widget(const TsChooser *chooser);

int ts_chooser_get(const TsChooser *chooser);
void ts_chooser_set(TsChooser *chooser, int index);              /* does not notify */
int ts_chooser_find(const TsChooser *chooser, const char *name); /* -1 if it is not offered */
