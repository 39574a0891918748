/* Runs a filter on drawables, into new layers. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

/* Whether there is anything to filter: refuses no drawable, an indexed image, and a selection
 * that misses a drawable. `drawables` ends with NULL. */
gboolean ts_apply_check(GimpImage *image, GimpDrawable **drawables, GError **error);

/* Checks, then makes a layer for each drawable in one undo step, selects them and returns the
 * first. Shows progress, and flushes the displays unless the run is non-interactive. On failure
 * returns NULL and leaves the image as it was. */
GimpLayer *ts_apply(const TsSettings *settings, GimpImage *image, GimpDrawable **drawables,
                    GimpRunMode mode, GError **error);
