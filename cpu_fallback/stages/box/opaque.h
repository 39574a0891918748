/* The box of opaque RGBA bytes, for AVX2 and up. */
#pragma once

#include "cpu_fallback/rows/opaque.h"

#define ts_box_suits_opaque_bytes TS_PER_SET(ts_box_suits_opaque_bytes)
#define ts_box_of_opaque_bytes TS_PER_SET(ts_box_of_opaque_bytes)

bool ts_box_suits_opaque_bytes(const TsStage *stage, TsFormat input);
TsOpaqueFunction ts_box_of_opaque_bytes;
