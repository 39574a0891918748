/* The result `in-place`. */
#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Filters every drawable before it changes any. */
bool ts_in_place_filter(const TsTask *task, GimpImage *image, GimpDrawable **drawables,
                        TsError *error);
