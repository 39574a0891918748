/* Rows of opponent colours, a channel after another, for the stages that remove noise.
 *
 * Those work out the change to each pixel, not its new value, so that what they leave alone stays
 * exactly as it was. Both functions run on to the end of a vector. */
#pragma once

#include "cpu_fallback/rows/layout.h"

#define ts_load_opponents TS_PER_SET(ts_load_opponents)
#define ts_store_changed TS_PER_SET(ts_store_changed)

/* `count` pixels from (x, y) of a view of floats, with 1 or 3 channels. */
void ts_load_opponents(const TsView *view, int x, int y, int count, float *out, ptrdiff_t pitch);

/* Stores row y of the tile: its input plus these changes. `values` is a row to work in. */
void ts_store_changed(const TsStage *stage, const TsTile *tile, int y, const float *changes,
                      ptrdiff_t pitch, float *values);
