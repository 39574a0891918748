#include "gegl/power_curve.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MANTISSAS = 1 << (FLT_MANT_DIG - 1),
    SEGMENT_LENGTH = MANTISSAS / TS_POWER_SEGMENTS,
    EXPONENT_BIAS = FLT_MAX_EXP - 1,
};

void ts_power_curve_init(TsPowerCurve *curve, double power)
{
    for (int knot = 0; knot <= TS_POWER_SEGMENTS; knot++)
        curve->of_mantissa[knot] = (float)pow(1 + (double)knot / TS_POWER_SEGMENTS, power);
    curve->of_exponent[0] = 0; /* zero, and denormals with it */
    for (int exponent = 1; exponent < TS_FLOAT_EXPONENTS; exponent++)
        curve->of_exponent[exponent] = (float)exp2((exponent - EXPONENT_BIAS) * power);
}

static float raise_to_power(const TsPowerCurve *curve, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const float *knots = &curve->of_mantissa[bits % MANTISSAS / SEGMENT_LENGTH];
    float along = (float)(bits % SEGMENT_LENGTH) / SEGMENT_LENGTH;
    float size = (knots[0] + along * (knots[1] - knots[0])) *
                 curve->of_exponent[bits / MANTISSAS % TS_FLOAT_EXPONENTS];
    return isfinite(value) ? copysignf(size, value) : value;
}

void ts_power_curve_apply(const TsPowerCurve *curve, const TsView *view)
{
    int channels = view->format.channels, colours = ts_colour_channels(channels);
    for (int y = view->rect.y; y < view->rect.y + view->rect.height; y++) {
        float *pixel = (float *)ts_view_at(view, view->rect.x, y);
        for (int x = 0; x < view->rect.width; x++, pixel += channels)
            for (int colour = 0; colour < colours; colour++)
                pixel[colour] = raise_to_power(curve, pixel[colour]);
    }
}
