/* A filter's several outputs become a group of layers. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

/* Takes a layer of one scratch image for each output. Returns the only one, or a group in which
 * the later ones lie over the first and are clipped to it; or NULL. */
GimpLayer *ts_outputs_join(const TsFilter *filter, GimpLayer *const *layers);

/* The layer of such a result that decides where it shows. */
GimpLayer *ts_outputs_first(GimpLayer *joined);
