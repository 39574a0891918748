/* A part of the layer, filtered or not, ready for the screen. Touches no widget. */
#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "engine/engine.h"
#include "gegl/memo.h"
#include "ui/subject.h"

/* `area` is in the coordinates of the layer once it is shrunk by `scale`, which is at most 1. */
typedef struct {
    GeglRectangle area;
    double scale;
} TsViewport;

typedef struct {
    TsViewport viewport;
    cairo_surface_t *surface; /* NULL if there is nothing to show */
} TsPicture;

typedef struct {
    const TsSubject *subject;
    TsViewport viewport;
    const Babl *space;          /* the monitor's; NULL for sRGB */
    const TsSettings *settings; /* NULL for the layer as it is */
    TsCompanion map;
    bool marks_sharp; /* by the map */
    TsMemo *memo;
    GCancellable *cancellable;
} TsPictureOrder;

/* The filter runs at full size whatever the scale, and shows only where the selection covers.
 * The report's `backend` is NULL if no filter had to run. */
TsStatus ts_picture_make(const TsPictureOrder *order, TsPicture *picture, TsReport *report);

void ts_picture_clear(TsPicture *picture);

bool ts_viewport_equal(TsViewport a, TsViewport b);
