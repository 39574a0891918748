/* What the dialog remembers, in the plug-in-settings folder of the user's GIMP profile.
 * Every later release must read these files: they name filters, arguments and choices by key. */
#pragma once

#include "ui/dialog.h"

/* The filter's defaults where nothing valid is remembered. Needs ts_settings_clear. */
TsSettings ts_last_settings(const TsFilter *filter);

/* Layers have a source and a result of their own, apart from masks and channels. The steps need
 * ts_steps_clear. */
TsWish ts_last_wish(bool for_layers);

/* Also makes each step its filter's last values. The one step of a fixed dialog does not take the
 * place of several. */
void ts_remember_wish(const TsWish *wish, bool for_layers, bool is_fixed);

/* The batch dialog's values, which never start out overwriting files. */
GObject *ts_last_batch_values(void);

/* The steps that were remembered with them, or else the others. They need ts_steps_clear. */
TsSteps ts_last_batch_steps(GObject *values, const TsSteps *otherwise);

void ts_remember_batch(GObject *values, const TsSteps *steps);

TsHabits ts_last_habits(void);
void ts_remember_habits(const TsHabits *habits);
