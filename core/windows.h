/* What the stages that average over a window need, for host and device alike. */
#pragma once

#include "core/pixels.h"

/* One axis of TS_STAGE_BIN. */
typedef struct {
    int step, size;
} TsBinAxis;

typedef struct {
    TsBinAxis x, y;
} TsBin;

/* The pixel whose value its whole bin takes. `index` lies in the layer. */
TS_INLINE int ts_bin_centre(TsBinAxis axis, int index)
{
    return ts_min(index / axis.step * axis.step + axis.step / 2, axis.size - 1);
}

/* Running sums hold working values in [0, 1] as integers, so that subtracting one leaves no trace.
 * This is the integer that stands for 1: a window's worth of it fits in 31 bits. */
TS_INLINE float ts_box_unit(int radius)
{
    return (float)ts_min(2100000000 / (2 * radius + 1), 1 << 22);
}

/* Adding this to a float under it leaves the nearest integer in the low bits. */
#define TS_ROUNDER 8388608.0f

typedef struct {
    int radius; /* half the stage's reach */
    double epsilon;
} TsGuided;

/* The window's best line: colour becomes slope * colour + intercept. */
typedef struct {
    double slope, intercept;
} TsGuidedLine;

/* From a window's sums of alpha, alpha c and alpha c^2. The variance cancels too badly for floats.
 */
TS_INLINE TsGuidedLine ts_guided_line(double weight, double sum, double squares, double epsilon)
{
    double spread = squares * weight - sum * sum; /* the variance times weight^2 */
    double damping = epsilon * weight;
    double scale = damping / ((spread < 0 ? 0 : spread) + damping * weight);
    TsGuidedLine line = {1 - scale * weight, scale * sum};
    return line;
}
