/* Source and Result: where the pixels come from, and where they go. */
#pragma once

#include "recipes/task.h"
#include "ui/widgets.h"

typedef struct TsDestination TsDestination;

TsDestination *ts_destination_new(GtkWindow *window, TsTarget target, TsSource source,
                                  TsResult result, TsListener changed);

/* Destroying the widget frees it. */
GtkWidget *ts_destination_widget(const TsDestination *destination);

TsTask ts_destination_task(const TsDestination *destination, const TsSettings *steps, int count);

/* Greys out the choices that cannot work with these steps, each with its reason. */
void ts_destination_review(const TsDestination *destination, const TsSettings *steps, int count);
