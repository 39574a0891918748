/* The ways in which TS_STAGE_BINOMIAL works on stored numbers. All are exact where a pixel's
 * neighbourhood is opaque, so it never shows which of them a tile took. */
#pragma once

#include "cpu_fallback/opaque.h"

#define ts_binomial_opaque TS_PER_SET(ts_binomial_opaque)
#define ts_binomial_translucent TS_PER_SET(ts_binomial_translucent)
#define ts_binomial_floats TS_PER_SET(ts_binomial_floats)
#define ts_binomial_wide TS_PER_SET(ts_binomial_wide)

enum { TS_MAX_BINOMIAL_RADIUS = 3 };

/* U8 and U16, in integers. */
TsOpaqueFunction ts_binomial_opaque;

/* F32 at radius 1. */
TsStageFunction ts_binomial_floats;

/* U8 and U16 with alpha, in floats: the sum of an opaque neighbourhood must fit 24 bits. */
TsStageFunction ts_binomial_translucent;

/* Any sample type, in doubles. */
TsStageFunction ts_binomial_wide;
