/* A Gaussian of any width at a bounded cost. */
#pragma once

#include "core/graph.h"

/* Of every channel as it is. A wide one takes the plane to end where its layer does. */
TsPlane ts_gaussian(TsPlane plane, double sigma_x, double sigma_y);

/* Of what stages with this reach have made of a layer, and so goes on changing past its edges. */
TsPlane ts_gaussian_past_edges(TsPlane plane, double sigma, int reach);

/* A Gaussian on a finer grid, for a stage that looks for the peaks of the slope. */
TsPlane ts_gaussian_for_slopes(TsPlane plane, double sigma);

/* Of straight colour and alpha, where a pixel counts in proportion to its alpha. */
TsPlane ts_blurred(TsPlane colour, double sigma_x, double sigma_y);
