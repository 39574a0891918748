/* Renders a node of GIMP's graph, which only the main thread may do, in pieces that are each short.
 * Their size follows from the time that earlier ones took. */
#pragma once

#include <gegl.h>
#include <stdbool.h>

typedef struct {
    GeglNode *node;
    GeglBuffer *buffer;  /* its extent, which starts at the origin, is what gets rendered */
    GeglRectangle piece; /* the next */
    int area;
    double seconds_at_half_area;
} TsPieces;

/* Borrows both. */
TsPieces ts_pieces_begin(GeglNode *node, GeglBuffer *buffer);

/* Renders a piece. Returns the fraction that is done, which is 1 only after the last. */
double ts_pieces_step(TsPieces *pieces);

/* Whether this thread is inside that, where an operation should compute no more than it is asked.
 */
bool ts_piece_is_rendering(void);
