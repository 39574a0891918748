#include "filters/parts/coarse.h"

TsCoarseAxis ts_coarse_axis(int size, int spacing, TsBorder border)
{
    bool mirrored = border == TS_BORDER_MIRROR;
    int span = size - mirrored, intervals = ts_ceil_div(span, spacing);
    if (spacing == 1 || span == 0)
        return (TsCoarseAxis){1, 0, size, size};
    if (ts_border_period(border, size))
        return (TsCoarseAxis){(double)span / intervals, 0, size, intervals + mirrored};
    return (TsCoarseAxis){spacing, -2.0 * spacing, size, ts_ceil_div(size - 1, spacing) + 5};
}

TsCoarse ts_coarse(TsPlane plane, int spacing)
{
    const TsNode *node = plane.node;
    return (TsCoarse){ts_coarse_axis(node->size.width, spacing, node->border),
                      ts_coarse_axis(node->size.height, spacing, node->border)};
}

static TsResampleAxis way_down(TsCoarseAxis axis)
{
    return ts_resample_axis(axis.step, axis.shift);
}

static TsResampleAxis way_up(TsCoarseAxis axis)
{
    return ts_resample_axis(1 / axis.step, -axis.shift / axis.step);
}

TsResample ts_way_down(TsCoarse way)
{
    return (TsResample){way_down(way.x), way_down(way.y)};
}

TsResample ts_way_up(TsCoarse way)
{
    return (TsResample){way_up(way.x), way_up(way.y)};
}

TsPlane ts_reduced(TsPlane fine, TsCoarse way)
{
    TsStage reduce = {TS_STAGE_REDUCE, .resample = ts_way_down(way)};
    return ts_grid(ts_stage_with(fine, reduce, (TsSize){way.x.coarse, way.y.coarse}, NULL));
}

TsPlane ts_expanded(TsPlane coarse, TsCoarse way)
{
    TsStage expand = {TS_STAGE_EXPAND, .resample = ts_way_up(way)};
    return ts_stage_with(coarse, expand, (TsSize){way.x.fine, way.y.fine}, NULL);
}
