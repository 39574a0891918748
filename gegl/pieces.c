#include "gegl/pieces.h"

#include <math.h>

#include "platform/platform.h"

enum {
    TILE = 128,                 /* whole tiles of a plain layer are shared, not copied */
    LARGEST_AREA = 1024 * 1024, /* since the next piece may have slower layers in it */
};

static const double SHORT_SECONDS = 0.5, LONG_SECONDS = 1.5;

static _Thread_local bool rendering;

TsPieces ts_pieces_begin(GeglNode *node, GeglBuffer *buffer)
{
    return (TsPieces){node, buffer, {0, 0, TILE, TILE}, TILE * TILE};
}

/* Where the time hardly follows the area, it goes on a halo, and small pieces only repeat that. */
static void adapt(TsPieces *pieces, double seconds)
{
    bool is_mostly_halo =
        pieces->seconds_at_half_area == 0 || seconds < 1.3 * pieces->seconds_at_half_area;
    if (seconds < SHORT_SECONDS || is_mostly_halo) {
        pieces->area = MIN(pieces->area * 2, LARGEST_AREA);
        pieces->seconds_at_half_area = seconds;
    } else if (seconds > LONG_SECONDS) {
        pieces->area = MAX(pieces->area / 2, TILE * TILE);
    }
}

static int in_tiles(double length)
{
    return MAX((int)length / TILE, 1) * TILE;
}

double ts_pieces_step(TsPieces *pieces)
{
    const GeglRectangle *whole = gegl_buffer_get_extent(pieces->buffer);
    GeglRectangle *piece = &pieces->piece, inside;
    gegl_rectangle_intersect(&inside, piece, whole);
    double began = ts_now();
    rendering = true;
    gegl_node_blit_buffer(pieces->node, pieces->buffer, &inside, 0, GEGL_ABYSS_NONE);
    rendering = false;
    if (inside.width == piece->width || piece->x == 0) /* a row's remainder tells nothing */
        adapt(pieces, ts_now() - began);

    piece->x += inside.width;
    if (piece->x == whole->width)
        *piece = (GeglRectangle){0, piece->y + inside.height, 0, in_tiles(sqrt(pieces->area))};
    piece->width = in_tiles((double)pieces->area / piece->height);
    return (piece->y + (double)inside.height * piece->x / whole->width) / whole->height;
}

bool ts_piece_is_rendering(void)
{
    return rendering;
}
