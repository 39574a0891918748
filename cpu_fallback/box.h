#pragma once

#include "cpu_fallback/rows.h"

#define ts_box_of_integers TS_PER_SET(ts_box_of_integers)

/* The box stage on a U8 or U16 input. */
TsStageFunction ts_box_of_integers;
