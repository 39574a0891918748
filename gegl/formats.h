/* Which babl formats carry a layer's pixels to and from the engine. */
#pragma once

#include <babl/babl.h>

#include "core/filter.h"

/* The power that makes the layer's numbers linear, if its curve is one and `light` needs that;
 * otherwise 0. The caller applies it: see power_curve.h. */
double ts_format_power(const Babl *layer, TsLight light);

/* The layer's own format where the engine takes it, so that babl has nothing to convert, and float
 * otherwise. `wide` lets 32-bit integers and doubles through. Primaries never change.
 * `described` is how the pixels are after any ts_format_power. */
const Babl *ts_format_for_engine(const Babl *layer, TsLight light, bool wide, TsFormat *described);

/* The RGB twin of a grey format, with this curve. */
const Babl *ts_format_in_colour(const Babl *grey, TsCurve curve);

/* The layer's numbers, through no curve, in other samples. */
const Babl *ts_format_as_stored(const Babl *layer, TsSample sample);

/* The other name of the layer's stored numbers: linear, or perceptual. Stored, if they have none.
 */
TsLight ts_format_light(const Babl *layer);
