/* Has the module do a job in GIMP's process, and shows its progress. */
#pragma once

#include <libgimp/gimp.h>

#include "engine/engine.h"
#include "plugin/work.h"

/* Both take a layer of a scratch image, and make new ones there. If they fail, the reason is in the
 * report. */

/* Makes a layer for each output, in the source's format. */
bool ts_hand_over_filter(const TsWork *work, GimpLayer **results, TsReport *report);

/* The pixels that a layer or group shows within its bounds, effects included. */
GimpLayer *ts_hand_over_rendering(GimpLayer *source, TsReport *report);

/* In GIMP's process, and of this version. Leaves the drawable as it is. */
bool ts_module_is_loaded(GimpDrawable *any);

/* See gegl/history.h. Likewise. */
void ts_module_rename_repeat(GimpDrawable *any, const char *procedure, const char *name);
