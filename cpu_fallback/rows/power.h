/* Powers of two on vectors. */
#pragma once

#include "cpu_fallback/rows/simd.h"

enum { TS_MANTISSA_BITS = 23, TS_EXPONENT_BIAS = 127 };

/* 2^x for x from -1/2 to 1/2. Degree 4 is within 3e-6 of the value, and 5 within 3e-7. */
TS_SPECIALISED TsFloats ts_small_power_of_two(TsFloats x, int degree)
{
    static const float coarse[] = {0.99999926f, 0.69312181f, 0.24024745f, 0.05591786f, 0.00957010f};
    static const float fine[] = {1.0f,          0.693147188f,   0.240221075f,
                                 0.0555035711f, 0.00967603192f, 0.00133908634f};
    return ts_polynomial(x, degree == 4 ? coarse : fine, degree);
}

/* The same for x up to 100; 0 for a very low x. */
TS_SPECIALISED TsFloats ts_power_of_two(TsFloats x, int degree)
{
    const float rounder = 0x1.8p23f + TS_EXPONENT_BIAS;
    x = ts_greater(x, ts_splat(-TS_EXPONENT_BIAS));
    TsFloats whole = x + rounder;
    return ts_small_power_of_two(x - (whole - rounder), degree) *
           (TsFloats)((TsUints)whole << TS_MANTISSA_BITS);
}
