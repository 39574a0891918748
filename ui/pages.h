/* Shows one filter's page at a time, and scrolls it if it lacks height. */
#pragma once

#include "ui/page.h"

typedef struct TsPages TsPages;

/* `changed` hears of the user's edits. `labels` is made wide enough for every page. */
TsPages *ts_pages_new(TsMaterial material, GtkSizeGroup *labels, TsListener changed);

/* Destroying the widget frees them. */
GtkWidget *ts_pages_widget(const TsPages *pages);

void ts_pages_show(TsPages *pages, const TsSettings *settings);

/* The page keeps the values that it showed last. NULL if the filter has not been shown. */
TsPage *ts_pages_find(const TsPages *pages, const TsFilter *filter);
