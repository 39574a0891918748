/* To a coarser grid and back. */
#pragma once

#include "core/graph.h"

/* Node i of the coarse grid lies at i step + shift of the fine one. */
typedef struct {
    double step, shift;
    int fine, coarse; /* their sizes */
} TsCoarseAxis;

typedef struct {
    TsCoarseAxis x, y;
} TsCoarse;

/* Nodes at most `spacing` apart, laid so that the layer's own border rule extends them correctly: a
 * whole number to a period, or outer ones that see nothing but the constant beyond the edge. */
TsCoarseAxis ts_coarse_axis(int size, int spacing, TsBorder border);

/* The same along both axes of a plane. */
TsCoarse ts_coarse(TsPlane plane, int spacing);

TsResample ts_way_down(TsCoarse way);
TsResample ts_way_up(TsCoarse way);

/* Each is a cubic B-spline, four nodes wide. The first gives a grid. */
TsPlane ts_reduced(TsPlane fine, TsCoarse way);
TsPlane ts_expanded(TsPlane coarse, TsCoarse way);
