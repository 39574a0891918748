/* The binomial of U8 and U16 with alpha, in floats: the sum of an opaque neighbourhood must fit 24
 * bits. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_binomial_translucent TS_PER_SET(ts_binomial_translucent)

TsStageFunction ts_binomial_translucent;
