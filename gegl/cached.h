/* Which of an operation's pixels GEGL's cache holds. GEGL itself only asks whether it has all of a
 * request, so each effect in a stack would compute the halos of all those above it again. */
#pragma once

#include <cairo.h>
#include <gegl.h>
#include <stdbool.h>

typedef struct {
    GMutex lock;
    GWeakRef cache;
    cairo_region_t *valid;
} TsCached;

void ts_cached_init(TsCached *cached);
void ts_cached_clear(TsCached *cached);

/* The operation has written `rect` to `output`, which need not be the cache. */
void ts_cached_note_done(TsCached *cached, GeglBuffer *output, const GeglRectangle *rect);
void ts_cached_note_spoilt(TsCached *cached, const GeglRectangle *rect);

/* The bounds of what an output of this extent and format lacks of `wanted`. */
GeglRectangle ts_cached_missing(TsCached *cached, GeglRectangle wanted, GeglRectangle extent,
                                const Babl *format);
