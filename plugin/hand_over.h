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
