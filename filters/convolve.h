/* How `convolve` reads its settings, for those who tell the user. */
#pragma once

#include "core/filter.h"
#include "filters/kernel_text.h"

extern const TsFilter ts_convolve_filter;

/* False for another filter's settings, and for a kernel that is refused. */
bool ts_convolve_read_kernel(const TsSettings *settings, TsKernel *kernel);

double ts_convolve_divisor(const TsSettings *settings, const TsKernel *kernel);

/* Whether these settings, of any filter, have a kernel that may not be read as it was meant. */
bool ts_convolve_has_doubt(const TsSettings *settings, TsError *doubt);
