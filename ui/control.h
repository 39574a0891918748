/* The widget for one parameter. */
#pragma once

#include "core/filter.h"
#include "ui/subject.h"
#include "ui/widgets.h"

typedef struct {
    const TsParam *param;
    GtkWidget *row;  /* all of it, to pack */
    GObject *holder; /* of the value: an adjustment, a combo box, a check button or a text buffer */
} TsControl;

/* `changed` must outlive the widget. Labels that stand beside a widget join `labels`. */
TsControl ts_control_new(const TsParam *param, const TsSubject *subject, GtkSizeGroup *labels,
                         TsListener *changed);

/* A text belongs to the control, and lasts until the control changes. */
TsValue ts_control_get(const TsControl *control);
void ts_control_set(const TsControl *control, TsValue value);
