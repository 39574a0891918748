/* What the dialog previews. */
#pragma once

#include <gegl.h>

/* The buffers are read on another thread while the dialog is open. If GIMP serves their tiles,
 * nothing else may talk to GIMP meanwhile: libgimp's connection takes one speaker at a time. */
typedef struct {
    GeglBuffer *layer;     /* as the user sees it, from (0, 0) */
    GeglBuffer *selection; /* coverage in the layer's coordinates; NULL if nothing is selected */
    GeglRectangle bounds;  /* of the selection within the layer, or the whole layer */
} TsSubject;
