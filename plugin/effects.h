/* The result `effect`. */
#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Puts an effect for each step on each of the layers. */
bool ts_effects_append(const TsTask *task, GimpImage *image, GimpDrawable **layers, TsError *error);
