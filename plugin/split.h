/* Frequency separation: High from the Low that was really stored, so that no rounding is lost. */
#pragma once

#include <libgimp/gimp.h>

/* Puts `low`, a smoothed part of `source`, under a new High in a group that composites back to the
 * source. Both are layers of one scratch image. Returns the group, or NULL. */
GimpLayer *ts_split_group(GimpLayer *source, GimpLayer *low);
