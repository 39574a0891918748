/* The binomial of opaque U8 and U16, in integers. */
#pragma once

#include "cpu_fallback/rows/opaque.h"

#define ts_binomial_opaque TS_PER_SET(ts_binomial_opaque)

TsOpaqueFunction ts_binomial_opaque;
