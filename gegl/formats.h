/* Which babl formats carry a layer's pixels to and from the engine. */
#pragma once

#include <babl/babl.h>

#include "core/filter.h"

/* The layer's own format where the engine takes it, so that babl has nothing to convert, and float
 * otherwise. `wide` lets 32-bit integers and doubles through. Primaries never change. */
const Babl *ts_format_for_engine(const Babl *layer, TsLight light, bool wide, TsFormat *described);

/* The RGB twin of a grey format. */
const Babl *ts_format_in_colour(const Babl *grey);

/* The layer's numbers as they are stored, in another of babl's types, such as "float". */
const Babl *ts_format_with_type(const Babl *layer, const char *type);
