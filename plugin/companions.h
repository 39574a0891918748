/* Scratch copies of the map and the selection, for the filters that read them. */
#pragma once

#include "plugin/work.h"

/* `map` has a drawable's number. If it also has a file's name, it is scaled to fill the source,
 * which lies at `bounds` of the canvas. */
bool ts_companion_of_map(TsValue map, GeglRectangle bounds, TsCompanionLayer *copy, TsError *error);

/* Those that the settings call for, by their ports. Without a reason, it is GIMP that refused. */
bool ts_companions_copy(const TsSettings *settings, GimpDrawable *source,
                        TsCompanionLayer copies[TS_MAX_INPUTS], TsError *error);
