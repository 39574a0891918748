/* Every filter that Tessera offers. */
#pragma once

#include "core/filter.h"

/* In the order of the dialog and the manual; ends with NULL. */
extern const TsFilter *const ts_filters[];

const TsFilter *ts_filter_find(const char *name); /* NULL if there is none */

/* Frequency separation. Its plan computes Low alone, from which the plug-in derives High. */
extern const TsFilter ts_split;

/* The smoothing that makes Low. */
TsSettings ts_split_low_settings(const TsSettings *split);
