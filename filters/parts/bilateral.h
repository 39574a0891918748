/* A bilateral filter of any size at a bounded cost. */
#pragma once

#include "core/graph.h"

/* From straight colour and alpha to colour. */
TsPlane ts_bilateral(TsPlane colour, double sigma_space, double sigma_range);
