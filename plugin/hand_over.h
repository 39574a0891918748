/* Has the module do a job in GIMP's process, and shows its progress. */
#pragma once

#include <libgimp/gimp.h>

#include "engine/engine.h"

/* Both take a layer of a scratch image, and return a new one there; or NULL, with the reason in the
 * report. */

/* `region` is in the layer's coordinates. The result has the source's format. */
GimpLayer *ts_hand_over_filter(const TsSettings *settings, GimpLayer *source,
                               const GeglRectangle *region, TsReport *report);

/* The pixels that a layer or group shows within its bounds, effects included. */
GimpLayer *ts_hand_over_rendering(GimpLayer *source, TsReport *report);
