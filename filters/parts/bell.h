/* A Gaussian bell that is too wide for a stage's taps reduces to a coarse grid, is applied there,
 * and expands. The grid is anchored to the layer, so no result depends on the tiling. */
#pragma once

#include "filters/parts/coarse.h"

/* The first keeps aliasing under 1e-4. Derivatives magnify it, so they get the finest grid that
 * still halves the narrowest sigma. */
#define TS_NODES_FOR_VALUES 2.5
#define TS_NODES_FOR_DERIVATIVES 3.75

enum { TS_MOST_BELL_LEVELS = 2 };

/* One axis, on the grid that it has come to. Lengths are in that grid's pixels. */
typedef struct {
    int size;
    double whole_sigma; /* in the layer's pixels */
    double pixel;       /* of the layer */
    double sigma;       /* of the blur still to be done */
    double kurtosis;    /* the fourth cumulant that the blur must have, to cancel the splines' */
    double reach;       /* what is left of the promised 6 sigma + 1 */
    int margin;         /* how far past the edges the plane differs from what its border gives */
    bool coarse;
} TsBellAxis;

typedef struct {
    TsBellAxis x, y;
    TsCoarse ways[TS_MOST_BELL_LEVELS];
    int levels;
} TsBell;

/* On the plane's own grid. */
TsBell ts_bell(TsPlane plane, double sigma_x, double sigma_y);

/* Takes the plane and the bell to a grid on which that fits TS_MAX_TAP_RADIUS. */
TsPlane ts_bell_descend(TsBell *bell, TsPlane plane, double nodes_per_sigma);

/* Takes a plane of that grid back. */
TsPlane ts_bell_ascend(const TsBell *bell, TsPlane plane);

/* About 1 at the centre. */
double ts_bell_weight(TsBellAxis axis, double distance);

/* Of the weights at all whole distances. */
double ts_bell_total(TsBellAxis axis);
