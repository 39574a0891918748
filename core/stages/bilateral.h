/* The weights of TS_STAGE_BILATERAL, for host and device alike.
 *
 * A value that the grid serves is read from the grid. Any other is a weighted mean of taps: the
 * whole window if that is small, else a fixed number of samples of it.
 */
#pragma once

#include "core/pixels.h"

enum {
    TS_BILATERAL_EXACT_RADIUS = 9,
    TS_BILATERAL_MOST_TAPS =
        (2 * TS_BILATERAL_EXACT_RADIUS + 1) * (2 * TS_BILATERAL_EXACT_RADIUS + 1),
    TS_BILATERAL_SAMPLE_PAIRS = 64,
    TS_GRID_MOST_LEVELS = 80,
    TS_GRID_MOST_RANGE_RADIUS = 12,
    TS_GRID_MOST_SPACE_RADIUS = 10,
};

/* Square cells, counted from the layer's origin. Each holds sums of alpha and of alpha times value
 * at evenly spaced levels of value. A pixel is added to its cell and its two nearest levels; the
 * grid is blurred along all three axes; and it is read between the eight nearest nodes. */
typedef struct {
    int cell;   /* its side in pixels */
    int levels; /* 0 if there is no grid */
    float levels_per_unit, level_of_zero;
    int margin; /* levels at either end that miss neighbours, and so are not read */
    int range_radius, space_radius;
    float range_weights[TS_GRID_MOST_RANGE_RADIUS + 1]; /* by distance, like the next */
    float space_weights[TS_GRID_MOST_SPACE_RADIUS + 1];
} TsBilateralGrid;

/* A tap weighs alpha 2^(log_weight - (range_scale difference)^2). */
typedef struct {
    int radius;
    float range_scale;
    float space_falloff;     /* in a whole window, log_weight over the squared distance */
    float sample_log_weight; /* of every sample, where the centre's is 0 */
    int16_t samples[TS_BILATERAL_SAMPLE_PAIRS][2]; /* each stands for its opposite too */
    TsBilateralGrid grid;
} TsBilateral;

typedef struct {
    int dx, dy;
    float log_weight;
} TsBilateralTap;

TS_INLINE bool ts_bilateral_is_exact(const TsBilateral *filter)
{
    return filter->radius <= TS_BILATERAL_EXACT_RADIUS;
}

TS_INLINE int ts_bilateral_tap_count(const TsBilateral *filter)
{
    int side = 2 * filter->radius + 1;
    return ts_bilateral_is_exact(filter) ? side * side : 2 * TS_BILATERAL_SAMPLE_PAIRS + 1;
}

TS_INLINE TsBilateralTap ts_bilateral_tap(const TsBilateral *filter, int index)
{
    TsBilateralTap tap = {0, 0, 0};
    if (ts_bilateral_is_exact(filter)) {
        int side = 2 * filter->radius + 1;
        tap.dx = index % side - filter->radius;
        tap.dy = index / side - filter->radius;
        tap.log_weight = filter->space_falloff * (float)(tap.dx * tap.dx + tap.dy * tap.dy);
    } else if (index < 2 * TS_BILATERAL_SAMPLE_PAIRS) {
        int sign = index % 2 ? -1 : 1;
        tap.dx = sign * filter->samples[index / 2][0];
        tap.dy = sign * filter->samples[index / 2][1];
        tap.log_weight = filter->sample_log_weight;
    }
    return tap;
}

TS_INLINE float ts_grid_level(const TsBilateralGrid *grid, float value)
{
    return value * grid->levels_per_unit + grid->level_of_zero;
}

/* Like the next, false for a NaN. */
TS_INLINE bool ts_grid_holds(const TsBilateralGrid *grid, float level)
{
    return level >= 0 && level < (float)(grid->levels - 1);
}

TS_INLINE bool ts_grid_serves(const TsBilateralGrid *grid, float level)
{
    return level >= (float)grid->margin && level < (float)(grid->levels - 1 - grid->margin);
}

/* A pixel lies `fraction` of the way from the centre of cell `node` to that of the next. */
typedef struct {
    int node;
    float fraction;
} TsGridPlace;

/* `pixel` lies in the layer. */
TS_INLINE TsGridPlace ts_grid_place(const TsBilateralGrid *grid, int pixel)
{
    int halves = 2 * pixel + grid->cell + 1, period = 2 * grid->cell;
    TsGridPlace place = {halves / period - 1, (float)(halves % period) / (float)period};
    return place;
}

/* The cells that the pixels of `output` read once the grid is blurred. */
TS_INLINE TsRect ts_grid_nodes(const TsBilateralGrid *grid, TsRect output)
{
    int x = ts_grid_place(grid, output.x).node, y = ts_grid_place(grid, output.y).node;
    TsRect nodes = {x, y, ts_grid_place(grid, output.x + output.width - 1).node + 2 - x,
                    ts_grid_place(grid, output.y + output.height - 1).node + 2 - y};
    return nodes;
}
