/* The control for a text of several lines, such as a kernel. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

/* `changed` must outlive the widget. */
GtkWidget *ts_text_control_new(const TsParam *param, TsListener *changed);

/* It lasts until the control changes. */
const char *ts_text_control_get(GtkWidget *control);
void ts_text_control_set(GtkWidget *control, const char *text);

/* Says, under the text, what is wrong with the settings that it is part of. */
void ts_text_control_explain(GtkWidget *control, const TsSettings *settings);
