#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Asks GIMP. `drawables` are in the image, and end with NULL. */
TsTarget ts_target_of(GimpImage *image, GimpDrawable **drawables);
