/* The row of controls under a canvas: the split, the aids that suit the steps, and the zoom. */
#pragma once

#include "ui/canvas.h"

typedef struct {
    GtkWidget *widget, *split;
    GtkWidget *aids[TS_AID_COUNT]; /* check buttons */
    TsListener changed;            /* hears of an aid that is ticked or cleared */
} TsViewBar;

void ts_view_bar_init(TsViewBar *bar, TsCanvas *canvas, TsListener changed);

/* Shows the aids that suit the TsPipelineSteps. The others keep their ticks for later. */
void ts_view_bar_offer(const TsViewBar *bar, const GArray *steps);

/* Whether it is offered and ticked. */
bool ts_view_bar_is_on(const TsViewBar *bar, TsAid aid);
