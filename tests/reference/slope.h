/* The gradient operators. */
#pragma once

#include "tests/reference/reference.h"

typedef struct {
    const char *name;
    double smoothing[5], difference[5], divisor;
} Operator;

typedef struct {
    double x, y;
} Slope;

enum { SLOPE_REACH = 2 };

extern const Operator slope_operators[4]; /* Sobel's is first */

/* The plane must cover SLOPE_REACH pixels all round. */
Slope slope_at(const Operator *weights, const Picture *plane, int x, int y, int channel);

/* Colour times alpha, or its luma, extended over `rect` and blurred. */
Picture slope_plane(const TsSettings *settings, const Picture *layer, bool luma, double sigma,
                    TsRect rect);
