#pragma once

#include "core/graph.h"

/* How much of a bright line passes through each pixel: sigma squared times the ridge, as in
 * core/stages/hessian.h, of the second differences of a Gaussian of one channel. */
TsPlane ts_ridge(TsPlane height, double sigma);
