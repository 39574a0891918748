#include "ui/viewport.h"

#include <math.h>

TsPieces ts_viewport_pieces(TsViewport viewport)
{
    TsPieces pieces = {0};
    TsSize layer = viewport.layer;
    for (int top = -layer.height; top <= layer.height; top += layer.height) {
        for (int left = -layer.width; left <= layer.width; left += layer.width) {
            GeglRectangle part = {left, top, layer.width, layer.height};
            if (gegl_rectangle_intersect(&part, &part, &viewport.area))
                pieces.at[pieces.count++] = (TsPiece){
                    {part.x - left, part.y - top, part.width, part.height},
                    part.x - viewport.area.x,
                    part.y - viewport.area.y,
                };
        }
    }
    return pieces;
}

bool ts_viewport_shows(TsViewport viewport, int x, int y)
{
    GeglRectangle pixel = {MIN((int)(x * viewport.scale), viewport.layer.width - 1),
                           MIN((int)(y * viewport.scale), viewport.layer.height - 1), 1, 1};
    TsPieces pieces = ts_viewport_pieces(viewport);
    for (int index = 0; index < pieces.count; index++)
        if (gegl_rectangle_contains(&pieces.at[index].area, &pixel))
            return true;
    return false;
}

bool ts_viewport_equal(TsViewport a, TsViewport b)
{
    return a.scale == b.scale && gegl_rectangle_equal(&a.area, &b.area) &&
           a.layer.width == b.layer.width && a.layer.height == b.layer.height;
}

TsSize ts_size_scaled(TsSize size, double scale)
{
    return (TsSize){MAX((int)lround(size.width * scale), 1),
                    MAX((int)lround(size.height * scale), 1)};
}

GeglRectangle ts_rectangle_scaled(GeglRectangle rect, double scale)
{
    int left = (int)floor(rect.x * scale), top = (int)floor(rect.y * scale);
    return (GeglRectangle){left, top, (int)ceil((rect.x + rect.width) * scale) - left,
                           (int)ceil((rect.y + rect.height) * scale) - top};
}

GeglRectangle ts_rectangle_grown(GeglRectangle rect, int margin)
{
    return (GeglRectangle){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                           rect.height + 2 * margin};
}
