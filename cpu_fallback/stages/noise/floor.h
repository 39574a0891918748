/* Noise is the floor under the cells' energies: what even the flattest have. */
#pragma once

#include "cpu_fallback/stages/noise/cells.h"

#define ts_find_floor TS_PER_SET(ts_find_floor)

/* Sets the knots, the gains and the spectrum of level 0. There is at least one cell. */
void ts_find_floor(const TsCells *cells, TsNoise *noise);
