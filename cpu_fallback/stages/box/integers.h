/* The box of U8 and U16, by running sums. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_box_of_integers TS_PER_SET(ts_box_of_integers)

TsStageFunction ts_box_of_integers;
