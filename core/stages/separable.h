/* TS_STAGE_SEPARABLE: a correlation along the rows, and another down the columns.
 *
 * TS_STAGE_BINOMIAL is the same with rows of Pascal's triangle, and exact on opaque integer pixels
 * without a transfer. It keeps that kind only with TS_STORE_MEAN. */
#pragma once

#include <stdbool.h>

enum { TS_MAX_TAP_RADIUS = 32, TS_MAX_BINOMIAL_RADIUS = 3 };

/* Along one axis: weights[0] meets the pixel `radius` before the centre. */
typedef struct {
    int radius;
    bool symmetric;
    float weights[2 * TS_MAX_TAP_RADIUS + 1];
} TsTaps;

typedef struct {
    TsTaps x, y;
} TsSeparable;
