/* The stages that are a window and little else. Each takes every channel as it is. */
#pragma once

#include "core/graph.h"

TsPlane ts_separable(TsPlane plane, TsTaps x, TsTaps y);

/* Both sides are odd, and the weights go row after row. */
TsPlane ts_dense(TsPlane plane, const float *weights, int width, int height);

TsPlane ts_percentile(TsPlane plane, double percentile, int radius, bool circle);

/* The same, but a sample stays whose working value is within the threshold of that. */
TsPlane ts_percentile_beyond(TsPlane plane, double percentile, int radius, bool circle,
                             double threshold);

/* Without the bright things, or the dark ones, that a square does not fit into. No alpha. */
TsPlane ts_opened(TsPlane plane, int radius);
TsPlane ts_closed(TsPlane plane, int radius);

/* XCF files store these numbers. */
typedef enum { TS_SOBEL, TS_SCHARR, TS_PREWITT, TS_SMOOTH5 } TsOperator;

/* The result has no alpha. `gain_y` serves TS_GRADIENT_NORMAL alone. */
TsPlane ts_slope(TsPlane plane, TsOperator weights, TsGradientComponent component, double gain,
                 double gain_y);
