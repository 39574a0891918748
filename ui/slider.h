/* A slider that takes a number as it is typed, keeps it exactly, and shows no needless digit. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

/* A GtkSpinButton, whose adjustment has the value. */
GtkWidget *ts_slider_new(const TsParam *param);

/* Unlike the adjustment's own setter, this keeps every digit. */
void ts_slider_set(GtkWidget *widget, double value);
