/* The weights of the stages that resample. */
#pragma once

#include "core/stages/resample.h"

/* They sum to 1. Returns the first input. */
static inline int ts_spline_weights(TsResampleAxis axis, int output, float *weights)
{
    TsResampleTaps taps = ts_resample_taps(axis, output);
    int count = axis.tap_count;
    double total = 0;
    for (int k = 0; k < count; k++) {
        weights[k] = ts_spline(taps.start + (float)k * taps.pitch);
        total += weights[k];
    }
    double scale = 1 / total;
    for (int k = 0; k < count; k++)
        weights[k] = (float)(weights[k] * scale);
    return taps.first;
}
