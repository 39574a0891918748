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

TsHabits ts_last_habits(void);
void ts_remember_habits(const TsHabits *habits);
