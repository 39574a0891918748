/* Runs a task's steps, one after another, in scratch images. */
#pragma once

#include <libgimp/gimp.h>

#include "recipes/task.h"

/* Filters a copy of the drawable, or for NULL of the visible image. The layer or group covers as
 * much as the task's result needs, and the selection is not yet applied to it. Without a reason, it
 * is GIMP that refused. */
GimpLayer *ts_chain_filter(const TsTask *task, GimpImage *image, GimpDrawable *drawable,
                           TsError *error);
