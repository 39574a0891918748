/* Every filter that Tessera offers. */
#pragma once

#include "core/filter.h"

/* In the order of the dialog and the manual; ends with NULL. */
extern const TsFilter *const ts_filters[];

const TsFilter *ts_filter_find(const char *name); /* NULL if there is none */
