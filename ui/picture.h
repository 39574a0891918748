/* A part of the layer, filtered or not, ready for the screen. Touches no widget. */
#pragma once

#include <cairo.h>

#include "ui/aids.h"
#include "ui/range.h"
#include "ui/subject.h"
#include "ui/viewport.h"

typedef struct {
    TsViewport viewport;
    cairo_surface_t *surface; /* NULL if there is nothing to show */
    GeglBuffer *result;       /* at full size, and right within the viewport; may be NULL */
    char *legend;             /* of the stretch; NULL without one */
} TsPicture;

typedef struct {
    const TsSubject *subject;
    TsPipeline *pipeline; /* of the subject */
    GArray *steps;        /* of TsPipelineStep; NULL or empty for the layer as it is */
    TsViewport viewport;
    const Babl *space; /* the monitor's; NULL for sRGB */
    TsAids aids;       /* those that suit the steps */
    TsRange range;     /* of the layer, for a stretch */
    TsWatch *watch;
} TsPictureOrder;

/* The steps run at full size whatever the scale, and show only where the selection covers.
 * The report's `backend` is NULL if none had to run. */
TsStatus ts_picture_make(const TsPictureOrder *order, TsPicture *picture, TsReport *report);

/* Roughly how many seconds of that the steps would take. */
double ts_picture_estimate(const TsPictureOrder *order);

void ts_picture_clear(TsPicture *picture);

/* In cairo's premultiplied ARGB. */
static inline uint32_t *ts_surface_row(cairo_surface_t *surface, int y)
{
    return (uint32_t *)(cairo_image_surface_get_data(surface) +
                        (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
}
