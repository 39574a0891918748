/* The sRGB curve on vectors: for any float to within 5e-7 of the value, and faster for the range
 * of integer samples. */
#pragma once

#include "core/store.h"
#include "cpu_fallback/rows/power.h"

/* x to the power of numerator / denominator, which is under 1, for x above 0. With x = m 2^e, `fit`
 * gives the power of m as a polynomial in m - 1.5; that of 2^e splits exactly into a whole power of
 * two and a small rest. */
TS_SPECIALISED TsFloats ts_root(TsFloats x, float numerator, float denominator, const float *fit)
{
    const float rounder = 0x1.8p23f;
    TsInts one = (TsInts)ts_splat(1);
    TsFloats mantissa = (TsFloats)(((TsInts)x & ((1 << TS_MANTISSA_BITS) - 1)) | one);
    TsFloats exponent = ts_to_floats(((TsInts)x >> TS_MANTISSA_BITS) - TS_EXPONENT_BIAS);
    TsFloats whole = exponent * (numerator / denominator) + rounder;
    TsFloats rest = (exponent * numerator - (whole - rounder) * denominator) * (1 / denominator);
    TsFloats power = ts_polynomial(mantissa - 1.5f, fit, 6) * ts_small_power_of_two(rest, 5);
    return (TsFloats)((TsUints)power + ((TsUints)whole << TS_MANTISSA_BITS));
}

static inline TsFloats ts_srgb_to_linear(TsFloats value)
{
    static const float fit[] = {1.17607902f,     0.31362356f,    -0.0627255908f, 0.0222231211f,
                                -0.00962058146f, 0.00525095316f, -0.00270909112f};
    TsFloats base = (value - 1) * (float)(1 / 1.055) + 1;
    return ts_select(value > 0.04045f, base * base * ts_root(base, 2, 5, fit),
                     value * (float)(1 / 12.92));
}

static inline TsFloats ts_linear_to_srgb(TsFloats value)
{
    static const float fit[] = {1.18405359f,    0.328906238f,   -0.0639548717f, 0.0224240749f,
                                -0.0096453502f, 0.00523544012f, -0.00269152573f};
    return ts_select((value > 0.0031308f) & (value < INFINITY),
                     ts_root(value, 5, 12, fit) * 1.055f - 0.055f, value * 12.92f);
}

/* The next two take values above 1 as 1. Their ratios of polynomials are minimax fits, within 3e-7
 * and 1.4e-6 on the sRGB scale, where half a 16-bit code is 7.6e-6. */
static inline TsFloats ts_srgb_to_linear_clipped(TsFloats value)
{
    static const float above[] = {0.000836297178f, 0.0393578863f, 0.605997309f,
                                  2.85710761f,     2.77538961f,   0.209664187f};
    static const float below[] = {1, 3.76457052f, 1.72377919f};
    value = ts_lesser(ts_splat(1), value);
    return ts_select(value > 0.04045f,
                     ts_polynomial(value, above, 5) / ts_polynomial(value, below, 2),
                     value * (float)(1 / 12.92));
}

static inline TsFloats ts_linear_to_srgb_clipped(TsFloats value)
{
    static const float above[] = {-0.024615195f, 25.4387869f, 7336.40097f, 264022.262f,
                                  1770451.54f,   2046730.8f,  178823.916f};
    static const float below[] = {1,           590.984519f, 47848.8484f,
                                  753453.298f, 2365074.14f, 1100417.15f};
    value = ts_lesser(ts_splat(1), value);
    return ts_select(value > 0.0031308f,
                     ts_polynomial(value, above, 6) / ts_polynomial(value, below, 5),
                     value * 12.92f);
}
