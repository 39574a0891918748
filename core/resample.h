/* The weights of TS_STAGE_RESAMPLE, for host and device alike. */
#pragma once

#include <math.h>

#include "core/stage.h"

enum { TS_MAX_RESAMPLE_STEP = 16, TS_MAX_RESAMPLE_TAPS = 4 * TS_MAX_RESAMPLE_STEP };

/* Tap k is input first + k. Its weight is ts_spline(start + k pitch), divided by the sum of all. */
typedef struct {
    int first;
    float start, pitch;
} TsResampleTaps;

/* A step of 1 leaves the axis alone, with one tap. Expanding takes four. */
TS_INLINE int ts_resample_tap_count(TsResampleAxis axis)
{
    return axis.step == 1 ? 1 : axis.step < 1 ? 4 : (int)ceil(4 * axis.step);
}

TS_INLINE TsResampleTaps ts_resample_taps(TsResampleAxis axis, int output)
{
    TsResampleTaps taps = {output, 0, 0};
    if (axis.step != 1) {
        double centre = output * axis.step + axis.shift;
        double width = axis.step > 1 ? axis.step : 1;
        double first = floor(centre - 2 * width) + 1;
        taps.first = (int)first;
        taps.pitch = 1 / (float)width;
        taps.start = (float)(first - centre) * taps.pitch;
    }
    return taps;
}

/* Six times the cubic B-spline. */
TS_INLINE float ts_spline(float position)
{
    float outer = fmaxf(2 - fabsf(position), 0), inner = fmaxf(outer - 1, 0);
    return outer * outer * outer - 4 * inner * inner * inner;
}
