/* TS_STAGE_REDUCE and TS_STAGE_EXPAND: to a coarser grid and back, by cubic B-splines. */
#pragma once

#include <math.h>

#include "core/pixels.h"

enum { TS_MAX_RESAMPLE_STEP = 16, TS_MAX_RESAMPLE_TAPS = 4 * TS_MAX_RESAMPLE_STEP };

/* Positions are fixed-point numbers: floats are too coarse, and doubles slow on desktop GPUs. */
enum { TS_POSITION_BITS = 40 };

/* Output i is the spline's mean around input position i step + shift. */
typedef struct {
    int64_t step, shift;
    int64_t radius; /* of the spline */
    int tap_count;  /* 1 if the axis is left alone, and 4 if it expands */
    float pitch;
} TsResampleAxis;

typedef struct {
    TsResampleAxis x, y;
} TsResample;

static inline TsResampleAxis ts_resample_axis(double step, double shift)
{
    double width = fmax(step, 1);
    TsResampleAxis axis = {llround(ldexp(step, TS_POSITION_BITS)),
                           llround(ldexp(shift, TS_POSITION_BITS)),
                           llround(ldexp(2 * width, TS_POSITION_BITS)),
                           step == 1 ? 1 : (int)ceil(4 * width), 1 / (float)width};
    return axis;
}

/* Input pixels for each output pixel. */
static inline double ts_resample_step(TsResampleAxis axis)
{
    return (double)axis.step / (double)(1LL << TS_POSITION_BITS);
}

/* Tap k is input first + k. Its weight is ts_spline(start + k pitch), divided by the sum of all. */
typedef struct {
    int first;
    float start, pitch;
} TsResampleTaps;

TS_INLINE TsResampleTaps ts_resample_taps(TsResampleAxis axis, int output)
{
    TsResampleTaps taps = {output, 0, 0};
    if (axis.tap_count > 1) {
        int64_t centre = output * axis.step + axis.shift;
        taps.first = (int)((centre - axis.radius) >> TS_POSITION_BITS) + 1;
        int64_t distance = taps.first * (1LL << TS_POSITION_BITS) - centre;
        taps.pitch = axis.pitch;
        taps.start = (float)(int)(distance >> (TS_POSITION_BITS - 24)) * 0x1p-24f * axis.pitch;
    }
    return taps;
}

/* Six times the cubic B-spline. */
TS_INLINE float ts_spline(float position)
{
    /* Not by fmaxf, which is a slow call for the CPU. */
    float distance = fabsf(position);
    float outer = distance < 2 ? 2 - distance : 0, inner = outer > 1 ? outer - 1 : 0;
    return outer * outer * outer - 4 * inner * inner * inner;
}
