/* The widget for one parameter. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

typedef struct {
    const TsParam *param;
    GtkWidget *row;    /* all of it, to pack */
    GtkWidget *holder; /* of the value */
} TsControl;

/* `changed` must outlive the widget. Labels that stand beside a widget join `labels`. `maps` is as
 * for ts_map_control_new. */
TsControl ts_control_new(const TsParam *param, const GArray *maps, GtkSizeGroup *labels,
                         TsListener *changed);

GtkAdjustment *ts_control_adjustment(const TsControl *number);

/* A text belongs to the control, and lasts until the control changes. */
TsValue ts_control_get(const TsControl *control);
void ts_control_set(const TsControl *control, TsValue value);
