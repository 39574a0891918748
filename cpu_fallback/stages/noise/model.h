/* What is known of noise without looking at the picture. */
#pragma once

#include "cpu_fallback/stages/noise/cells.h"

#define ts_white_noise TS_PER_SET(ts_white_noise)
#define ts_complete_noise TS_PER_SET(ts_complete_noise)

TsNoise ts_white_noise(float deviation);

/* From the floor that was found to all levels of the noise that is to be removed. */
void ts_complete_noise(TsNoise *noise, int channels, bool blurred);
