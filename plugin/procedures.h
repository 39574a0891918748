/* The procedures tessera-NAME, one for each filter. */
#pragma once

#include <libgimp/gimp.h>

#include "core/filter.h"

#define TS_PROCEDURE_PREFIX "tessera-"

GimpProcedure *ts_filter_procedure_new(GimpPlugIn *plug_in, const TsFilter *filter);
