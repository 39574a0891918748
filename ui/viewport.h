/* The part of a layer that a picture shows. */
#pragma once

#include <gegl.h>

#include "core/pixels.h"

/* `area` and `layer` are in the pixels of the layer once it is shrunk by `scale`, which is at most
 * 1. Where the area overhangs, it shows the eight copies that lie around a tiled layer. */
typedef struct {
    GeglRectangle area;
    double scale;
    TsSize layer;
} TsViewport;

/* What a viewport shows of one copy. */
typedef struct {
    GeglRectangle area; /* inside the shrunk layer */
    int x, y;           /* in the picture */
} TsPiece;

typedef struct {
    TsPiece at[9];
    int count;
} TsPieces;

TsPieces ts_viewport_pieces(TsViewport viewport);

/* Whether it shows this pixel of the full-size layer. */
bool ts_viewport_shows(TsViewport viewport, int x, int y);

bool ts_viewport_equal(TsViewport a, TsViewport b);

TsSize ts_size_scaled(TsSize size, double scale);

/* Rounds outwards. */
GeglRectangle ts_rectangle_scaled(GeglRectangle rect, double scale);
GeglRectangle ts_rectangle_grown(GeglRectangle rect, int margin);
