/* Scratch copies of the map and the selection, for the filters that read them. */
#pragma once

#include "plugin/work.h"

/* `map` has a drawable's number. Or else it has the name of a file, which is scaled to fill the
 * source. That lies at `bounds` of the canvas. */
bool ts_companion_of_map(TsValue map, GeglRectangle bounds, TsCompanionLayer *copy, TsError *error);

/* Those that the settings call for, by their ports. Without a reason, it is GIMP that refused. */
bool ts_companions_copy(const TsSettings *settings, GimpImage *image, GeglRectangle bounds,
                        TsCompanionLayer copies[TS_MAX_INPUTS], TsError *error);
