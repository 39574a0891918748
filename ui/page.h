/* The controls of one filter, laid out from its descriptor. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

typedef struct TsPage TsPage;

/* What the controls need to know of the pixels that will be filtered. */
typedef struct {
    const GArray *maps; /* of TsMapOffer; NULL where a map is a file */
    bool has_selection, is_grey;
} TsMaterial;

/* `changed` hears of the user's edits. Labels that stand beside a widget join `labels`. */
TsPage *ts_page_new(const TsSettings *settings, TsMaterial material, GtkSizeGroup *labels,
                    TsListener changed);

/* Destroying the widget frees the page. */
GtkWidget *ts_page_widget(const TsPage *page);

/* Unchecked. Their texts last until the page changes. */
TsSettings ts_page_get(const TsPage *page);
void ts_page_set(TsPage *page, const TsSettings *settings);
