/* The control for a map: a drawable of the image, or a file. */
#pragma once

#include "core/filter.h"
#include "ui/widgets.h"

/* Offers the TsMapOffers of `maps`; without them, takes a file's name. `changed` must outlive it.
 */
GtkWidget *ts_map_control_new(const GArray *maps, TsListener *changed);

/* A text lasts until the control changes. */
TsValue ts_map_control_get(GtkWidget *control);
void ts_map_control_set(GtkWidget *control, TsValue map);
