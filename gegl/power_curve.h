/* A profile's pure power curve, as in Adobe RGB, to within 1e-6 of the value. babl's own is off by
 * more than an 8-bit code, and turns negative values and NaN into 0. */
#pragma once

#include "core/pixels.h"

enum { TS_POWER_SEGMENTS = 1024, TS_FLOAT_EXPONENTS = 256 };

/* The power of m 2^e is that of m, which is interpolated, times that of 2^e. */
typedef struct {
    float of_mantissa[TS_POWER_SEGMENTS + 1];
    float of_exponent[TS_FLOAT_EXPONENTS];
} TsPowerCurve;

void ts_power_curve_init(TsPowerCurve *curve, double power);

/* Changes the colours of a float view in place. They keep their signs. */
void ts_power_curve_apply(const TsPowerCurve *curve, const TsView *view);
