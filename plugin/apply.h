/* Carries out a task on drawables. */
#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Whether there is anything to filter: refuses no drawable, an indexed image, and a selection
 * that misses a drawable. `drawables` ends with NULL. */
gboolean ts_apply_check(GimpImage *image, GimpDrawable **drawables, GError **error);

/* Checks, and then changes the image in one undo step. Returns the first new layer, or the first
 * drawable if the task changes those. Shows progress, and flushes the displays unless the run is
 * non-interactive. On failure returns NULL and leaves the image as it was. */
GimpDrawable *ts_apply(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                       GimpRunMode mode, GError **error);
