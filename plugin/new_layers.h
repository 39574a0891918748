/* The results `layer` and `masked-layer`. */
#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Makes a layer of each drawable, or one of the visible image, selects them and returns the first.
 * That is in a new image if a grey one cannot hold it. */
GimpLayer *ts_new_layers_make(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                              GimpRunMode mode, TsError *error);
