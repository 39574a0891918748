/* TS_STAGE_HESSIAN: the second derivatives xx, xy and yy of one channel, each by a separable
 * correlation. With three channels of output it gives them, and with one their ridge.
 *
 * TS_STAGE_RIDGE: the ridge of three such channels, which is how steeply the picture falls away on
 * both sides: minus the lesser eigenvalue, or 0 if that is more. A NaN gives 0. */
#pragma once

#include "core/stages/separable.h"

/* Of one radius. Only the first derivative's taps are not symmetric, but change sign. */
typedef struct {
    TsTaps value, first, second;
} TsDerivatives;

typedef struct {
    TsDerivatives x, y;
} TsHessian;
