/* What the dialog previews. */
#pragma once

#include "core/error.h"
#include "gegl/companion.h"

/* A drawable that could serve as a map. */
typedef struct {
    int id;
    char *name;
} TsMapOffer;

/* The buffers are read on another thread while the dialog is open. If GIMP serves their tiles,
 * nothing else may talk to GIMP meanwhile: libgimp's connection takes one speaker at a time. */
typedef struct TsSubject {
    GeglBuffer *layer;     /* as the user sees it, from (0, 0) */
    GeglBuffer *selection; /* coverage in the layer's coordinates; NULL if nothing is selected */
    GeglRectangle bounds;  /* of the selection within the layer, or the whole layer */
    GeglRectangle on_canvas;
    GArray *maps; /* of TsMapOffer */
    /* Talks to GIMP. The caller owns the pixels. */
    bool (*load_map)(const struct TsSubject *subject, int id, TsCompanion *map, TsError *error);
    int image_id;
    /* Talks to GIMP. The same for the image as it looks, with buffers that the caller owns. */
    bool (*load_visible)(const struct TsSubject *subject, struct TsSubject *visible,
                         TsError *error);
} TsSubject;
