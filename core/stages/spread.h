/* TS_STAGE_SPREAD: a correlation with a wide kernel of no negative weight, in a few levels. Each
 * level is a weighted sum of shifted copies of the input and of the level before it. Nothing is
 * subtracted, so a huge value or a NaN goes just as far as the kernel. See docs/methods/lens.md. */
#pragma once

#include "core/pixels.h"

enum { TS_MAX_SPREAD_LEVELS = 10, TS_LONGEST_STROKE = 3 };

/* Taps in one column, at successive nodes from (x, y) down, so that successive rows of sums share
 * what they load. Weights past its last tap are 0, and must not be used. */
typedef struct {
    int16_t x, y;
    float weights[TS_LONGEST_STROKE];
} TsStroke;

/* Its strokes start at `first`: those that read the input, in pixels, and then those that read the
 * level before, in nodes. */
typedef struct {
    int first, fresh_count, carried_count;
    bool binned;   /* each fresh tap is at even offsets, and reads the mean of 2 by 2 pixels */
    TsRect needed; /* where the later levels read it, for the last one's node (0, 0) */
} TsSpreadLevel;

typedef struct {
    const TsStroke *strokes; /* from ts_table */
    int stroke_count, level_count;
    /* The levels have a node at each pixel; or, if this is set, at the layer's even columns of its
     * even rows, and the output is interpolated bilinearly. */
    bool halved;
    float scale; /* of the last level: makes up for the rounding in a sum of ones */
    TsSpreadLevel levels[TS_MAX_SPREAD_LEVELS];
} TsSpread;

/* The nodes of a level that these pixels of the output need. */
TS_INLINE TsRect ts_spread_rect(const TsSpread *spread, int level, TsRect output)
{
    TsRect needed = spread->levels[level].needed;
    int half = spread->halved, x = output.x >> half, y = output.y >> half;
    TsRect rect = {x + needed.x, y + needed.y,
                   ((output.x + output.width - 1 + half) >> half) - x + needed.width,
                   ((output.y + output.height - 1 + half) >> half) - y + needed.height};
    return rect;
}

/* If halved, back ends deal the input out to planes with one value for each node: one for each
 * pixel of its 2 by 2, and one for their mean. */
enum { TS_BINNED_PLANE = 4, TS_DEALT_PLANES };

TS_INLINE int ts_dealt_plane(bool binned, int x, int y)
{
    return binned ? TS_BINNED_PLANE : (x & 1) + 2 * (y & 1);
}

/* The nodes that have all four of their pixels in the rectangle. */
TS_INLINE TsRect ts_dealt_rect(TsRect pixels)
{
    int x = (pixels.x + 1) >> 1, y = (pixels.y + 1) >> 1;
    TsRect rect = {x, y, ((pixels.x + pixels.width) >> 1) - x,
                   ((pixels.y + pixels.height) >> 1) - y};
    return rect;
}
