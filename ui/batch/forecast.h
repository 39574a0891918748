/* Says what a batch would write, or why it would be refused. The folders are searched in the
 * background, since a half-typed name may be that of a whole disk. */
#pragma once

#include "ui/batch/errand.h"
#include "ui/widgets.h"

typedef struct TsForecast TsForecast;

TsForecast *ts_forecast_new(void);

/* Destroying the widget frees the forecast. */
GtkWidget *ts_forecast_widget(const TsForecast *forecast);

/* Takes the errand. */
void ts_forecast_make(TsForecast *forecast, TsErrand *errand);

/* Shows this instead; or nothing, for NULL. */
void ts_forecast_object(TsForecast *forecast, const char *obstacle);
