/* How `convolve` reads its settings, for those who tell the user. */
#pragma once

#include "core/filter.h"
#include "filters/kernel_text.h"

extern const TsFilter ts_convolve_filter;

double ts_convolve_divisor(const TsSettings *settings, const TsKernel *kernel);

/* Whether these settings, of any filter, have a kernel that may not be read as it was meant. */
bool ts_convolve_has_doubt(const TsSettings *settings, TsError *doubt);
