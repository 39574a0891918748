/* The faster way of TS_STAGE_GRADIENT for opaque bytes. */
#pragma once

#include "cpu_fallback/rows/opaque.h"

#define ts_gradient_suits_bytes TS_PER_SET(ts_gradient_suits_bytes)
#define ts_gradient_of_bytes TS_PER_SET(ts_gradient_of_bytes)

enum { TS_MAX_GRADIENT_REACH = 2 };

bool ts_gradient_suits_bytes(const TsStage *stage, TsFormat input);

TsOpaqueFunction ts_gradient_of_bytes;
