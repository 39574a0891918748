/* The list of steps, which shows only when there are several. */
#pragma once

#include "ui/steps.h"
#include "ui/widgets.h"

typedef struct TsStepList TsStepList;

/* It picks, moves and switches the steps, and then tells `changed`. To remove the current one it
 * asks `remove`. */
TsStepList *ts_step_list_new(GtkWindow *window, TsSteps *steps, TsListener changed,
                             TsListener remove);

/* Destroying the widget frees the list. */
GtkWidget *ts_step_list_widget(const TsStepList *list);

/* After any change to the steps. */
void ts_step_list_update(TsStepList *list);
