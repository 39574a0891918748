/* The ways of TS_STAGE_BOX on integers. */
#pragma once

#include "cpu_fallback/opaque.h"
#include "cpu_fallback/rows.h"

#define ts_box_of_integers TS_PER_SET(ts_box_of_integers)
#define ts_box_suits_opaque_bytes TS_PER_SET(ts_box_suits_opaque_bytes)
#define ts_box_of_opaque_bytes TS_PER_SET(ts_box_of_opaque_bytes)

TsStageFunction ts_box_of_integers;

/* Only for AVX2 and up. */
bool ts_box_suits_opaque_bytes(const TsStage *stage, TsFormat input);
TsOpaqueFunction ts_box_of_opaque_bytes;
