/* TS_STAGE_BOX: the mean of all pixels in reach. */
#pragma once

#include "core/pixels.h"

/* Running sums hold working values in [0, 1] as integers, so that subtracting one leaves no trace.
 * This is the integer that stands for 1: a window's worth of it fits in 31 bits. */
TS_INLINE float ts_box_unit(int radius)
{
    return (float)ts_min(2100000000 / (2 * radius + 1), 1 << 22);
}

/* Adding this to a float under it leaves the nearest integer in the low bits. */
#define TS_ROUNDER 8388608.0f
