/* Random settings, from a filter's descriptor. */
#pragma once

#include "core/filter.h"
#include "tests/support/random.h"

/* Covers each parameter's whole range, small values most. A text lasts until the next draw. */
TsSettings settings_draw(const TsFilter *filter, Random *random);

/* From "FILTER key=value ...", where a text takes all that follows. Ends the program if it is
 * wrong. */
TsSettings settings_read(const char *line);

void settings_print(const TsSettings *settings);
