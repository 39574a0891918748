/* The stored values that a stretched picture shows as black and as white. */
#pragma once

#include <gegl.h>
#include <stdbool.h>

typedef struct {
    float low, high;
} TsRange;

/* Of the colours in a sample of the region, but for the outermost thousandths, which may be dead or
 * hot pixels. 0 to 1 if the region is flat. */
TsRange ts_range_measure(GeglBuffer *buffer, GeglRectangle region);

/* Whether a screen shows it all as black, or all as white. */
bool ts_range_is_unseen(TsRange range);

/* Whether they have at least half of all that they cover in common. */
bool ts_ranges_are_alike(TsRange a, TsRange b);
