/* The wide bilateral filter, as core/stages/bilateral.h describes it. */
#pragma once

#include "cpu_fallback/stages/bilateral/channels.h"

#define ts_grid_begin TS_PER_SET(ts_grid_begin)
#define ts_grid_read TS_PER_SET(ts_grid_read)

/* One channel's bilateral grid, a few rows of cells at a time. */
typedef struct {
    const TsBilateralGrid *shape;
    const TsChannelRows *pixels;
    int channel;
    TsRect output, nodes;
    int cell_floats;   /* a weight and a sum for each level, then a gap for the blur */
    size_t pitch;      /* of a row of cells */
    int next_cell_row; /* to be gathered */
    float *bins, *cells, *blurred, *scratch;
    TsGridPlace *places; /* of the output's columns */
} TsGrid;

/* False if there is no memory. */
bool ts_grid_begin(TsGrid *grid, TsWorker *worker, const TsBilateralGrid *shape,
                   const TsChannelRows *pixels, int channel, TsRect output);

/* Filters row y of the output; rows go from the top. A value that the grid does not serve gives
 * NaN. The pixels within the stage's reach of the row must be loaded. */
void ts_grid_read(TsGrid *grid, int y, float *out);
