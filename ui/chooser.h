/* Chooses a family, then one of its filters, and says what that is good for. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

typedef struct TsChooser TsChooser;

/* A fixed one only describes its filter. */
TsChooser *ts_chooser_new(bool is_fixed, GtkSizeGroup *labels, TsListener changed);

/* Destroying the widget frees the chooser. */
GtkWidget *ts_chooser_widget(const TsChooser *chooser);

const TsFilter *ts_chooser_get(const TsChooser *chooser);
void ts_chooser_set(TsChooser *chooser, const TsFilter *filter); /* does not notify */

/* Every filter at a glance, a column for each family. */
typedef void TsFilterPicked(void *owner, const TsFilter *filter);
GtkWidget *ts_filter_menu_new(TsFilterPicked *picked, void *owner);
