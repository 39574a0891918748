#pragma once

#include <gegl.h>

/* A view of a buffer that starts at the origin, in which its pixels lie at `place`. */
static inline GeglBuffer *ts_buffer_placed_at(GeglBuffer *buffer, const GeglRectangle *place)
{
    return g_object_new(GEGL_TYPE_BUFFER, "source", buffer, "shift-x", -place->x, "shift-y",
                        -place->y, "x", place->x, "y", place->y, "width", place->width, "height",
                        place->height, NULL);
}
