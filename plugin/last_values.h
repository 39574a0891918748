/* What the dialog remembers, in the plug-in-settings folder of the user's GIMP profile.
 * Every later release must read these files: they name filters, arguments and choices by key. */
#pragma once

#include "core/filter.h"

/* The name of the filter that was applied last, or NULL. Free it. */
char *ts_last_filter_name(void);

/* The filter's defaults where nothing valid is remembered. Needs ts_settings_clear. */
TsSettings ts_last_settings(const TsFilter *filter);

/* Makes these the filter's last values, and it the last filter. */
void ts_remember_settings(const TsSettings *settings);
