/* The pictures that a filter reads beside its source: a map, and the selection. */
#pragma once

#include <gegl.h>

#include "core/pixels.h"

typedef struct {
    GeglBuffer *pixels;  /* from (0, 0); NULL if there is none */
    GeglRectangle place; /* in the source's coordinates; a map is scaled to fill it */
} TsCompanion;

/* Both fill the view with the pixels from (x, y) of those coordinates. */

/* One channel of coverage, which is 0 beyond the place. */
void ts_selection_read(const TsCompanion *selection, int x, int y, const TsView *view);

/* Floats of stored luma and alpha, clamped beyond the place. */
void ts_map_read(const TsCompanion *map, int x, int y, const TsView *view);
