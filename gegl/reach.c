#include "gegl/reach.h"

#include "core/planning.h"

/* Stands in for an unbounded reach on an endless layer. */
enum { ENDLESS_LOOKOUT = 256 };

bool ts_layer_is_endless(const TsRender *layer)
{
    return MAX(layer->extent.width, layer->extent.height) > TS_MAX_SIDE;
}

static TsSize endless_reach(const TsRender *layer)
{
    TsRender largest = *layer;
    largest.extent = (GeglRectangle){0, 0, TS_MAX_SIDE, TS_MAX_SIDE};
    TsSize reach = ts_render_reach(&largest);
    return reach.width >= TS_REACH_UNBOUNDED ? (TsSize){ENDLESS_LOOKOUT, ENDLESS_LOOKOUT} : reach;
}

static void grow_span(int *start, int *length, int reach, int first, int count, bool wraps)
{
    int64_t from = (int64_t)*start - reach, to = (int64_t)*start + *length + reach;
    int64_t end = (int64_t)first + count;
    bool all = wraps && (from < first || to > end);
    from = all ? first : CLAMP(from, first, end);
    to = all ? end : CLAMP(to, from, end);
    *start = (int)from;
    *length = (int)(to - from);
}

GeglRectangle ts_region_in_reach(const TsRender *layer, GeglRectangle rect)
{
    if (gegl_rectangle_is_empty(&rect) || gegl_rectangle_is_empty(&layer->extent))
        return rect;
    bool endless = ts_layer_is_endless(layer);
    TsSize reach = endless ? endless_reach(layer) : ts_render_reach(layer);
    bool wraps = !endless && ts_get_int(layer->settings, "border") == TS_BORDER_WRAP;
    grow_span(&rect.x, &rect.width, reach.width, layer->extent.x, layer->extent.width, wraps);
    grow_span(&rect.y, &rect.height, reach.height, layer->extent.y, layer->extent.height, wraps);
    return rect;
}

GeglRectangle ts_region_finite_extent(const TsRender *layer, GeglRectangle request)
{
    return ts_layer_is_endless(layer) ? ts_region_in_reach(layer, request) : layer->extent;
}
